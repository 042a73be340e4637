// Prints NUL, invalid UTF-8 and terminal escapes, to both streams.
#include <stdio.h>

int main(void) {
    const char garbage[] = "\0\xff\x1b[2J\x1b]0;title\a\n";
    fwrite(garbage, 1, sizeof garbage - 1, stdout);
    fwrite(garbage, 1, sizeof garbage - 1, stderr);
}
