from itertools import combinations

d = [list(map(int, input().split())) for _ in range(int(input()))]
pairs = combinations(range(len(d)), 2)
print(sum(min(a + b for a, b in zip(d[i], d[j])) < d[i][j] for i, j in pairs))
