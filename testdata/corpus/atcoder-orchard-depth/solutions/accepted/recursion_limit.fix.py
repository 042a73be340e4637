import sys

sys.setrecursionlimit(200000)


def height(u, parent):
    best = 0
    for v in near[u]:
        if v != parent:
            best = max(best, height(v, u) + 1)
    return best


n = int(input())
near = [[] for _ in range(n + 1)]
for line in sys.stdin:
    u, v = map(int, line.split())
    near[u].append(v)
    near[v].append(u)
print(height(1, 0))
