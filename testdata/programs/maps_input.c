// Maps its input, and answers if that ends in a newline.
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>

int main(void) {
    struct stat file;
    fstat(0, &file);
    const char *text = mmap(NULL, file.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
    printf("%d\n", text[file.st_size - 1] == '\n');
}
