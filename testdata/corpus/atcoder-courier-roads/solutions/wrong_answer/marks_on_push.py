import heapq
import sys

n, m = map(int, input().split())
roads = [[] for _ in range(n + 1)]
for line in sys.stdin:
    u, v, w = map(int, line.split())
    roads[u].append((v, w))
    roads[v].append((u, w))
best = [10**18] * (n + 1)
best[1] = 0
heap = [(0, 1)]
while heap:
    time, u = heapq.heappop(heap)
    if time > best[u]:
        continue
    for v, w in roads[u]:
        if best[v] == 10**18:
            best[v] = time + w
            heapq.heappush(heap, (time + w, v))
print(best[n])
