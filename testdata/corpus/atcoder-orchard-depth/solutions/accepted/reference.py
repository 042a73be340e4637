import sys

n = int(input())
near = [[] for _ in range(n + 1)]
for line in sys.stdin:
    u, v = map(int, line.split())
    near[u].append(v)
    near[v].append(u)
depth = {1: 0}
queue = [1]
for u in queue:
    for v in near[u]:
        if v not in depth:
            depth[v] = depth[u] + 1
            queue.append(v)
print(depth[queue[-1]])
