#include <stdio.h>

int main(void) {
    int h1, m1, h2, m2;
    scanf("%d:%d %d:%d", &h1, &m1, &h2, &m2);
    int minutes = (h2 - h1) * 60 + m2 - m1;
    printf("%d\n", minutes <= 0 ? minutes + 1440 : minutes);
}
