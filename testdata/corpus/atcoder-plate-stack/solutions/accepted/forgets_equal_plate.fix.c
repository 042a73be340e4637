#include <stdio.h>

int plates[100001], records[100001];

int main(void) {
    int q, size = 0, top = 0;
    scanf("%d", &q);
    while (q--) {
        int kind;
        scanf("%d", &kind);
        if (kind == 1) {
            scanf("%d", &plates[size]);
            if (plates[size] >= records[top]) records[++top] = plates[size];
            size++;
        } else if (kind == 2) {
            if (plates[--size] == records[top]) top--;
        } else {
            printf("%d\n", records[top]);
        }
    }
}
