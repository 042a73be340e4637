from itertools import combinations

k, n = map(int, input().split())
races = [set(combinations(input().split(), 2)) for _ in range(k)]
print(len(set.intersection(*races)))
