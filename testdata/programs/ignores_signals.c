// Spins, ignoring SIGTERM and SIGXCPU.
#include <signal.h>
#include <unistd.h>

int main(void) {
    alarm(10);
    signal(SIGTERM, SIG_IGN);
    signal(SIGXCPU, SIG_IGN);
    for (volatile unsigned spin = 0;; spin++) {}
}
