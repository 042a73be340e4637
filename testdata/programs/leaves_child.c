// Answers, leaving a child in a new session that holds its output.
#include <stdio.h>
#include <unistd.h>

int main(void) {
    if (fork() == 0) {
        setsid();
        return sleep(9);
    }
    usleep(20000);
    puts("1");
}
