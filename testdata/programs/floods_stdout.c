// Answers, and then prints spaces without end.
#include <stdio.h>
#include <unistd.h>

int main(void) {
    alarm(10);
    puts("1");
    for (;;) putchar(' ');
}
