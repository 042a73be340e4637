// Holds 30 MB in each of four children at once.
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
    for (int child = 0; child < 4; child++) {
        if (fork() == 0) {
            volatile char *block = malloc(30 << 20);
            for (int i = 0; i < 30 << 20; i += 4096) block[i] = 1;
            return sleep(1);
        }
    }
    while (wait(NULL) > 0) {}
    puts("1");
}
