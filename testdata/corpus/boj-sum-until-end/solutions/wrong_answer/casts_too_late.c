#include <stdio.h>

int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }

int main(void) {
    int a, b;
    while (scanf("%d %d", &a, &b) == 2) printf("%d %lld\n", gcd(a, b), (long long)(a * b) / gcd(a, b));
}
