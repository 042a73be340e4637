n = int(input())
best = list(map(int, input().split()))
for i in range(2, n):
    best[i] += best[i - 2]
print(max(best))
