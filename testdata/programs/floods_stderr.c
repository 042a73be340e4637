// Writes 10 MB to standard error, and answers.
#include <stdio.h>

int main(void) {
    for (int i = 0; i < 10 << 10; i++) fprintf(stderr, "%1023d\n", i);
    puts("1");
}
