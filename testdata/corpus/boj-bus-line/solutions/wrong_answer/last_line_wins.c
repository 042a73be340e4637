#include <stdio.h>

int fare[101][101];

int main(void) {
    int n, m, u, v, cost;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) fare[i][j] = i == j ? 0 : 1000000000;
    while (m--) {
        scanf("%d %d %d", &u, &v, &cost);
        if (u != v) fare[u][v] = cost;
    }
    for (int k = 1; k <= n; k++)
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++)
                if (fare[i][k] + fare[k][j] < fare[i][j]) fare[i][j] = fare[i][k] + fare[k][j];
    scanf("%d %d", &u, &v);
    printf("%d\n", fare[u][v]);
}
