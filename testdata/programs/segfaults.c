// Answers, and dies by a signal.
#include <signal.h>
#include <stdio.h>

int main(void) {
    puts("1");
    fflush(stdout);
    raise(SIGSEGV);
}
