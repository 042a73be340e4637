// Uses 0.1 s of CPU time in each of eight children in turn, which the kernel reaps unseen.
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int main(void) {
    signal(SIGCHLD, SIG_IGN);
    for (int i = 0; i < 8; i++) {
        if (fork() == 0) {
            while (clock() < CLOCKS_PER_SEC / 10) {}
            return 0;
        }
        wait(NULL);
    }
    puts("1");
}
