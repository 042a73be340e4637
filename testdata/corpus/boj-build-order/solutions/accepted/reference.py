from graphlib import TopologicalSorter

n, m = map(int, input().split())
order = TopologicalSorter({part: [] for part in range(1, n + 1)})
for _ in range(m):
    a, b = map(int, input().split())
    order.add(b, a)
print(*order.static_order())
