#include <stdio.h>

int main(void) {
    long long value, balance = 0, most = 4 * 1000000000LL;
    for (int i = 0; i < 7; i++) {
        scanf("%lld", &value);
        balance += i % 2 ? -value : value;
    }
    printf("%lld\n", balance < most ? balance : most);
}
