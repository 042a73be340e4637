#include <stdio.h>

int main(void) {
    int n, count = 0;
    char s[1001];
    scanf("%d %s", &n, s);
    for (int i = 0; i < n; i++) {
        int black = 0, white = 0;
        for (int j = i; j < n; j++) {
            s[j] == 'B' ? black++ : white++;
            count += j - i >= 2 && (black == 1 || white == 1);
        }
    }
    printf("%d\n", count);
}
