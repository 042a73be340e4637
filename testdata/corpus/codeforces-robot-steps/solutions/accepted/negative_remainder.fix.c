#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int t, x, y, s;
    scanf("%d", &t);
    while (t--) {
        scanf("%d %d %d", &x, &y, &s);
        puts(abs(x) + abs(y) <= s && abs(x + y) % 2 == s % 2 ? "Yes" : "No");
    }
}
