#include <stdio.h>

int main(void) {
    long long n, k, s;
    scanf("%lld %lld %lld", &n, &k, &s);
    if (s < k * (k + 1) / 2 || s > k * (2 * n - k + 1) / 2) {
        puts("-1");
        return 0;
    }
    unsigned count = k;
    printf("%lld\n", s - count * (count + 1) / 2);
}
