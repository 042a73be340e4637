#include <stdio.h>

int leader[100001], degree[100001], spoiled[100001];

int find(int x) { return leader[x] == x ? x : (leader[x] = find(leader[x])); }

int main(void) {
    int n, m, u, v, circles = 0;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++) leader[i] = i;
    while (m--) {
        scanf("%d %d", &u, &v);
        degree[u]++, degree[v]++;
        u = find(u), v = find(v);
        leader[u] = v;
    }
    for (int i = 1; i <= n; i++)
        if (degree[i] != 2) spoiled[leader[i]] = 1;
    for (int i = 1; i <= n; i++) circles += leader[i] == i && !spoiled[i];
    printf("%d\n", circles);
}
