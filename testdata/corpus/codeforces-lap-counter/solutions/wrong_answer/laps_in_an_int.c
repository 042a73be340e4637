#include <stdio.h>

int main(void) {
    long long a, b, d, n;
    scanf("%lld %lld %lld %lld", &a, &b, &d, &n);
    int laps = d * n < b ? 0 : (d * n - b) / a;
    printf("%lld\n", (long long)laps);
}
