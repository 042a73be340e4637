#include <stdio.h>

int main(void) {
    long long a, b;
    scanf("%lld %lld", &a, &b);
    long long first = 7 * a, second = 11 * b + 123456789;
    puts(first > second ? "YES" : "NO");
}
