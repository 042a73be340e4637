#include <stdio.h>

int main(void) {
    int n, a;
    long long own = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        scanf("%d", &a);
        own += a == i;
    }
    printf("%lld\n", (long long)(own * (own - 1) / 2));
}
