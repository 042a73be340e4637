#include <stdio.h>

int count[100001];

int main(void) {
    int n, colour;
    long long pairs = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &colour), count[colour]++;
    for (int c = 1; c <= n; c++) pairs += 1LL * count[c] * (count[c] - 1) / 2;
    printf("%lld\n", pairs);
}
