#include <stdio.h>

int main(void) {
    int t, a, b, c;
    scanf("%d", &t);
    while (t--) {
        scanf("%d %d %d", &a, &b, &c);
        int moves = (a + b + c) / 2;
        if (a > b + c) moves = b + c;
        if (b > a + c) moves = a + c;
        if (c > a + b) moves = a + b;
        printf("%d\n", moves);
    }
}
