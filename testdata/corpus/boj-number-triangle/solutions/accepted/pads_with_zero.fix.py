best = [0]
for level in range(int(input())):
    padded = [-(10**9), *best, -(10**9)]
    row = map(int, input().split())
    best = [value + max(padded[i], padded[i + 1]) for i, value in enumerate(row)]
print(max(best))
