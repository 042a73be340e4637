#include <stdio.h>

const long long M = 998244353;

int main(void) {
    long long n, a, stamp = 0;
    scanf("%lld", &n);
    for (int i = 0; i < n; i++) {
        scanf("%lld", &a);
        stamp = (stamp + a) * 31 % M;
    }
    printf("%lld\n", (stamp + n) % M);
}
