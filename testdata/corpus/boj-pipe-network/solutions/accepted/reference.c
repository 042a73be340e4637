#include <stdio.h>

int degree[100001], neighbours[100001], lengths[100001], behind[100001];

int main(void) {
    int n, u, v, w;
    long long best = 0;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        scanf("%d %d %d", &u, &v, &w);
        degree[u]++, neighbours[u] ^= v, lengths[u] ^= w;
        degree[v]++, neighbours[v] ^= u, lengths[v] ^= w;
    }
    /* Removes leaves. The XOR of a leaf's neighbours is its only neighbour. */
    for (int i = 1; i <= n; i++) {
        for (u = i; degree[u] == 1; u = v) {
            int size = behind[u] + 1;
            v = neighbours[u], w = lengths[u];
            long long load = 1LL * size * (n - size) * w;
            if (load > best) best = load;
            degree[u]--, degree[v]--, neighbours[v] ^= u, lengths[v] ^= w, behind[v] += size;
        }
    }
    printf("%lld\n", best);
}
