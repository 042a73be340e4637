// Prints the right token in another layout.
#include <stdio.h>

int main(void) { puts("\n 1"); }
