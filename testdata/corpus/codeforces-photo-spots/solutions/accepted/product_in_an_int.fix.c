#include <stdio.h>

char s[200001];

int main(void) {
    int n;
    long long before = 0, after = 0, most = 0;
    scanf("%d %s", &n, s);
    for (int i = 0; i < n; i++) after += s[i] == 'c';
    for (int i = 0; i < n; i++) {
        before += s[i] == 'a';
        after -= s[i] == 'c';
        if (s[i] == 'b' && before * after > most) most = before * after;
    }
    printf("%lld\n", (long long)most);
}
