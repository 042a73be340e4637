// Kills the helper process that started it, and then lingers.
#include <signal.h>
#include <unistd.h>

int main(void) {
    kill(getppid(), SIGKILL);
    return sleep(9);
}
