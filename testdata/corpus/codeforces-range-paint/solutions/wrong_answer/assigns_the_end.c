#include <stdio.h>

int change[100002];

int main(void) {
    int n, m, k, l, r, coats = 0, count = 0;
    scanf("%d %d %d", &n, &m, &k);
    while (m--) scanf("%d %d", &l, &r), change[l]++, change[r + 1] = -1;
    for (int i = 1; i <= n; i++) count += (coats += change[i]) >= k;
    printf("%d\n", count);
}
