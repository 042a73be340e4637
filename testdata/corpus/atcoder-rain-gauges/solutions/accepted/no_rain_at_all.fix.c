#include <stdio.h>

int total[51];

int main(void) {
    int n, m, best = 1, most = 0;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n * m; i++) {
        int rain;
        scanf("%d", &rain);
        total[i % n + 1] += rain;
    }
    for (int i = 1; i <= n; i++)
        if (total[i] > most) most = total[i], best = i;
    printf("%d\n", best);
}
