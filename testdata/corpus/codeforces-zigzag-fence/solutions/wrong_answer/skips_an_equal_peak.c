#include <stdio.h>

int main(void) {
    int n, h[50];
    scanf("%*d");
    while (scanf("%d", &n) == 1) {
        int peaks = 0;
        for (int i = 0; i < n; i++) scanf("%d", h + i);
        for (int i = 1; i + 1 < n; i++) {
            int is_echo = i > 4 && h[i] == h[i - 2] && h[i] == h[i - 4] && h[i + 1] > h[i - 1] && h[i - 1] > h[i - 3];
            peaks += h[i] > h[i - 1] && h[i] > h[i + 1] && !is_echo;
        }
        printf("%d\n", peaks);
    }
}
