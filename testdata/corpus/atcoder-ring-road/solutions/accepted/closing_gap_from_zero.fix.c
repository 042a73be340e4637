#include <stdio.h>

int main(void) {
    int length, n, first, last, gap = 0;
    scanf("%d %d %d", &length, &n, &first);
    last = first;
    while (--n) {
        int next;
        scanf("%d", &next);
        if (next - last > gap) gap = next - last;
        last = next;
    }
    if (length - last + first > gap) gap = length - last + first;
    printf("%d\n", length - gap);
}
