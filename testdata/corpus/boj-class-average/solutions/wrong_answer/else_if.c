#include <stdio.h>

int main(void) {
    int n;
    double score, sum = 0, low = 10, high = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%lf", &score);
        sum += score;
        if (score > high) high = score;
        else if (score < low) low = score;
    }
    printf("%.7f\n", (sum - low - high) / (n - 2));
}
