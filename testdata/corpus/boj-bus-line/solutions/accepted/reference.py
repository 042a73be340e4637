n, m = int(input()), int(input())
lines = [tuple(map(int, input().split())) for _ in range(m)]
start, goal = map(int, input().split())
best = [10**18] * (n + 1)
best[start] = 0
for _ in range(n):
    for u, v, fare in lines:
        best[v] = min(best[v], best[u] + fare)
print(best[goal])
