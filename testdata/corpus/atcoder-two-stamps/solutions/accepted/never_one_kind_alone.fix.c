#include <stdio.h>

int main(void) {
    int a, b, n;
    scanf("%d %d %d", &a, &b, &n);
    for (int y = 0; y * b <= n; y++) {
        if ((n - y * b) % a == 0) {
            printf("%d %d\n", (n - y * b) / a, y);
            return 0;
        }
    }
    puts("-1");
}
