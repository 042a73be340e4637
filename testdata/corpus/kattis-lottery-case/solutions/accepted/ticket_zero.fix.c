#include <stdio.h>

int main(void) {
    int t;
    long long a, b, k;
    scanf("%d", &t);
    for (int i = 1; i <= t; i++) {
        scanf("%lld %lld %lld", &a, &b, &k);
        printf("Case #%d: %lld\n", i, b / k - a / k + (a % k == 0));
    }
}
