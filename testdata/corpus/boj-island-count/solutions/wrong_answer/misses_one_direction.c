#include <stdio.h>

int w, h, land[32][32];

void sink(int r, int c) {
    if (r < 1 || r > h || c < 1 || c > w || !land[r][c]) return;
    land[r][c] = 0;
    for (int d = 1; d < 9; d++) sink(r + d / 3 - 1, c + d % 3 - 1);
}

int main(void) {
    while (scanf("%d %d", &w, &h) == 2 && w) {
        int islands = 0;
        for (int r = 1; r <= h; r++)
            for (int c = 1; c <= w; c++) scanf("%d", &land[r][c]);
        for (int r = 1; r <= h; r++)
            for (int c = 1; c <= w; c++)
                if (land[r][c]) islands++, sink(r, c);
        printf("%d\n", islands);
    }
}
