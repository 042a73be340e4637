n = int(input())
best = list(map(int, input().split()))
for i in range(2, n):
    best[i] += max(best[max(0, i - 3) : i - 1])
print(max(best))
