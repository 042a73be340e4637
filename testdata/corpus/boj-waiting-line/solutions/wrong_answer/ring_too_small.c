#include <stdio.h>

int line[1000];

int main(void) {
    int n, head = 0, tail = 0;
    char name[8];
    scanf("%d", &n);
    while (n--) {
        scanf("%s", name);
        if (name[1] == 'u') scanf("%d", &line[tail++ % 1000]);
        else if (name[1] == 'o') printf("%d\n", head < tail ? line[head++ % 1000] : -1);
        else printf("%d\n", tail - head);
    }
}
