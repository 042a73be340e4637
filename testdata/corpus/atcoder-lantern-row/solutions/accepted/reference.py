from itertools import accumulate

n, k = map(int, input().split())
prefix = [0, *accumulate(map(int, input().split()))]
print(max(high - low for low, high in zip(prefix, prefix[k:])))
