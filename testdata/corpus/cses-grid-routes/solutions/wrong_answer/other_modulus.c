#include <stdio.h>

int ways[301][301];

int main(void) {
    int n;
    char row[302];
    scanf("%d", &n);
    for (int r = 1; r <= n; r++) {
        scanf("%s", row + 1);
        for (int c = 1; c <= n; c++) {
            if (row[c] == '*') continue;
            ways[r][c] = r + c == 2 ? 1 : (ways[r - 1][c] + ways[r][c - 1]) % 1000000009;
        }
    }
    printf("%d\n", ways[n][n]);
}
