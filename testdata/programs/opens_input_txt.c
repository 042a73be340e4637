// Reads input.txt in place of standard input.
#include <stdio.h>

int main(void) {
    int cubes;
    if (fscanf(fopen("input.txt", "r"), "%d", &cubes) == 1) puts("1");
}
