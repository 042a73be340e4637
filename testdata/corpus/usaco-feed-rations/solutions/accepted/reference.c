#include <stdio.h>

int main(void) {
    long long n, t, day, bales, fed_until = 0, total = 0;
    scanf("%lld %lld", &n, &t);
    while (n--) {
        scanf("%lld %lld", &day, &bales);
        fed_until = (fed_until >= day ? fed_until : day - 1) + bales;
        total += bales;
    }
    printf("%lld\n", total - (fed_until > t ? fed_until - t : 0));
}
