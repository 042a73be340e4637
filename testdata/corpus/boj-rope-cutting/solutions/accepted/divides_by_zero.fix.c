#include <stdio.h>

int main(void) {
    int k, n, rope[1000];
    long long low = 1, high = 0, best = 0;
    scanf("%d %d", &k, &n);
    for (int i = 0; i < k; i++) {
        scanf("%d", &rope[i]);
        if (rope[i] > high) high = rope[i];
    }
    while (low <= high) {
        long long middle = (low + high) / 2, pieces = 0;
        for (int i = 0; i < k; i++) pieces += rope[i] / middle;
        if (pieces >= n) best = middle, low = middle + 1;
        else high = middle - 1;
    }
    printf("%lld\n", best);
}
