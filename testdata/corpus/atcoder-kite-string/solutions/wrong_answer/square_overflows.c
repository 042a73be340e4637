#include <stdio.h>
#include <math.h>

int main(void) {
    int n, x, y, next_x, next_y;
    double length = 0;
    scanf("%d %d %d", &n, &x, &y);
    while (--n) {
        scanf("%d %d", &next_x, &next_y);
        int dx = next_x - x, dy = next_y - y;
        length += sqrt(dx * dx + dy * dy);
        x = next_x, y = next_y;
    }
    printf("%.8f\n", length);
}
