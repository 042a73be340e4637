#include <stdio.h>

int main(void) {
    int x, y, m, best = 0;
    scanf("%d %d %d", &x, &y, &m);
    for (int i = 1; i <= m / x; i++)
        for (int j = 0; j <= m / y; j++)
            if (i * x + j * y <= m && i * x + j * y > best) best = i * x + j * y;
    printf("%d\n", best);
}
