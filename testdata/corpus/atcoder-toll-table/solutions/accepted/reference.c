#include <stdio.h>

int d[40][40];

int main(void) {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++) scanf("%d", &d[i][j]), d[j][i] = d[i][j];
    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                if (d[i][k] + d[k][j] < d[i][j]) d[i][j] = d[i][k] + d[k][j];
    printf("%d\n", d[0][n - 1]);
}
