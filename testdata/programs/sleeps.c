// Sleeps, and then answers.
#include <stdio.h>
#include <unistd.h>

int main(void) {
    sleep(9);
    puts("1");
}
