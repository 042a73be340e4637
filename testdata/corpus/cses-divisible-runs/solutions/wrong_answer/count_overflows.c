#include <stdio.h>

int seen[100000] = {1};

int main(void) {
    int n, k, a, rest = 0;
    int runs = 0;
    scanf("%d %d", &n, &k);
    while (n--) {
        scanf("%d", &a);
        rest = ((rest + a) % k + k) % k;
        runs += seen[rest]++;
    }
    printf("%d\n", runs);
}
