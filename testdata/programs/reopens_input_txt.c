// Reopens input.txt as standard input, and goes on when that fails.
#include <stdio.h>

int main(void) {
    int cubes = 0;
    freopen("input.txt", "r", stdin);
    scanf("%d", &cubes);
    printf("%d\n", cubes / 4);
}
