// Stops itself; a child ends it if nothing else does.
#include <signal.h>
#include <unistd.h>

int main(void) {
    pid_t self = getpid();
    if (fork() == 0) {
        sleep(9);
        if (getppid() == self) kill(self, SIGKILL);
        return 0;
    }
    raise(SIGSTOP);
}
