// Answers, and exits with code 3.
#include <stdio.h>

int main(void) {
    puts("1");
    return 3;
}
