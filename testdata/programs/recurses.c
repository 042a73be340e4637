// Recurses a million deep.
#include <stdio.h>

static int depth(int left) {
    volatile int frame = 1;
    return left == 0 ? 0 : depth(left - 1) + frame;
}

int main(void) { printf("%d\n", depth(1000000) / 1000000); }
