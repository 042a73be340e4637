#include <stdio.h>

char finished[100001];

int main(void) {
    int n, runner;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) scanf("%d", &runner), finished[runner] = 1;
    for (int i = 1; i <= n; i++)
        if (!finished[i]) printf("%d\n", i);
}
