rows = [list(map(int, input().split())) for _ in range(int(input()))]
best = rows.pop()
for row in reversed(rows):
    best = [value + max(best[i], best[i + 1]) for i, value in enumerate(row)]
print(best[0])
