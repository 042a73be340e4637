// Answers, closes its output and spins.
#include <stdio.h>
#include <unistd.h>

int main(void) {
    alarm(10);
    puts("1");
    fclose(stdout);
    for (volatile unsigned spin = 0;; spin++) {}
}
