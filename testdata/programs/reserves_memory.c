// Reserves 1 GB and touches 1 MB.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    volatile char *block = malloc(1 << 30);
    for (int i = 0; i < 1 << 20; i++) block[i] = 1;
    puts("1");
}
