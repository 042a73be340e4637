#include <stdio.h>

int boss[100001], level[100001] = {0, 1};

int level_of(int i) { return level[i] ? level[i] : (level[i] = level[boss[i]] + 1); }

int main(void) {
    int n, deepest = 1;
    scanf("%d", &n);
    for (int i = 2; i <= n; i++) scanf("%d", &boss[i]);
    for (int i = 2; i <= n; i++)
        if (level_of(i) > deepest) deepest = level[i];
    printf("%d\n", deepest);
}
