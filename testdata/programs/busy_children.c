// Uses 0.15 s of CPU time in each of four children, and never waits for them.
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int main(void) {
    int done[2];
    char byte;
    if (pipe(done)) return 1;
    for (int i = 0; i < 4; i++) {
        if (fork() == 0) {
            while (clock() < CLOCKS_PER_SEC * 15 / 100) {}
            return 0;
        }
    }
    close(done[1]);
    if (read(done[0], &byte, 1) == 0) puts("1");
}
