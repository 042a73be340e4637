#include <stdio.h>

int is_prime(int n) {
    for (int d = 3; d * d < n; d += 2)
        if (n % d == 0) return 0;
    return 1;
}

int main(void) {
    int p;
    scanf("%d", &p);
    p += p == 2 ? 1 : 2;
    while (!is_prime(p)) p += 2;
    printf("%d\n", p);
}
