#include <stdio.h>

#define NEVER 100000

int fewest[100001];

int main(void) {
    int n, x, coin;
    scanf("%d %d", &n, &x);
    for (int sum = 1; sum <= x; sum++) fewest[sum] = NEVER;
    while (n--) {
        scanf("%d", &coin);
        for (int sum = coin; sum <= x; sum++)
            if (fewest[sum - coin] + 1 < fewest[sum]) fewest[sum] = fewest[sum - coin] + 1;
    }
    printf("%d\n", fewest[x] == NEVER ? -1 : fewest[x]);
}
