#include <stdio.h>

int main(void) {
    char digits[101];
    long long k, rest = 0;
    scanf("%s %lld", digits, &k);
    for (char *digit = digits; *digit; digit++) rest = (rest * 10 + *digit - '0') % k;
    printf("%lld\n", (k - rest) % k);
}
