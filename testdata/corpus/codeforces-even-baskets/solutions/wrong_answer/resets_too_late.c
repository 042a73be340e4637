#include <stdio.h>

int main(void) {
    int t, n, least_odd = 1000000000;
    scanf("%d", &t);
    while (t--) {
        long long total = 0;
        scanf("%d", &n);
        while (n--) {
            int a;
            scanf("%d", &a);
            total += a;
            if (a % 2 && a < least_odd) least_odd = a;
        }
        printf("%lld\n", total % 2 ? total - least_odd : total);
        if (total % 2) least_odd = 1000000000;
    }
}
