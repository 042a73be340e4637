#include <stdio.h>

int a[200000];

int main(void) {
    int n, k;
    long long sum = 0, best = -1000000000000000000;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) {
        scanf("%d", &a[i]);
        sum += a[i];
        if (i >= k) sum -= a[i - k];
        if (i >= k - 1 && sum > best) best = sum;
    }
    printf("%lld\n", best);
}
