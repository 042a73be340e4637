// Has a 20 MB array on the stack.
#include <stdio.h>

int main(void) {
    volatile char block[20 << 20];
    for (int i = 0; i < 20 << 20; i += 4096) block[i] = 1;
    printf("%d\n", block[4096]);
}
