#include <stdio.h>

int main(void) {
    const long long modulus = 1000000007;
    long long n, m, a, c;
    scanf("%lld %lld %lld %lld", &n, &m, &a, &c);
    long long mats = ((n + a - 1) / a) * ((m + a - 1) / a) % modulus;
    printf("%lld\n", mats * c % modulus);
}
