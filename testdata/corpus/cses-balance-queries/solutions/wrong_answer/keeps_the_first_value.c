#include <stdio.h>

int n, value[100001];
long long tree[100001];

void set(int k, int u) {
    for (int i = k; i <= n; i += i & -i) tree[i] += u - value[k];
    if (!value[k]) value[k] = u;
}

long long prefix(int k) { return k ? tree[k] + prefix(k & (k - 1)) : 0; }

int main(void) {
    int q, type, a, b;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%d", &a), set(i, a);
    while (q--) {
        scanf("%d %d %d", &type, &a, &b);
        if (type == 1) set(a, b);
        else printf("%lld\n", prefix(b) - prefix(a - 1));
    }
}
