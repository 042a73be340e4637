from collections import Counter

input()
parent = [0, 0, *map(int, input().split())]
counts = Counter(parent[p] for p in parent if parent[p])
print(max(counts.values(), default=0))
