#include <stdio.h>

char s[100001];

int main(void) {
    int n, count = 0;
    short depth = 0, deepest = 0;
    scanf("%d %s", &n, s);
    for (int i = 0; i < n; i++) {
        if (s[i] == ')') {
            depth--;
            continue;
        }
        if (++depth > deepest) deepest = depth, count = 0;
        count += depth == deepest;
    }
    printf("%d %d\n", deepest, count);
}
