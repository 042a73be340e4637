inside, best = set(), (0, 0)
for _ in range(int(input())):
    inside ^= {int(input().split()[1])}
    if len(inside) > best[0]:
        best = len(inside), sum(inside)
print(*best)
