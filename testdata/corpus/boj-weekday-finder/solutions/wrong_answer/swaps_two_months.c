#include <stdio.h>

int main(void) {
    const char *names[] = {"SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"};
    int lengths[] = {31, 28, 31, 30, 31, 30, 31, 30, 31, 31, 30}, month, day;
    scanf("%d %d", &month, &day);
    for (int i = 0; i < month - 1; i++) day += lengths[i];
    puts(names[day % 7]);
}
