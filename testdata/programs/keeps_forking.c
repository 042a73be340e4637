// Starts 40 children in new sessions, and waits.
#include <unistd.h>

int main(void) {
    for (int i = 0; i < 40 && fork() != 0; i++) usleep(10000);
    setsid();
    return sleep(9);
}
