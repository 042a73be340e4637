#include <stdio.h>

int best[10001];

int main(void) {
    int n, capacity, w, v;
    scanf("%d %d", &n, &capacity);
    while (n--) {
        scanf("%d %d", &w, &v);
        for (int room = capacity; room >= w; room--)
            if (best[room - w] + v > best[room]) best[room] = best[room - w] + v;
    }
    printf("%d\n", best[capacity]);
}
