#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    for (int d = 2; d * d <= n; d++)
        if (n % (d * d) == 0) printf("%d\n", d);
}
