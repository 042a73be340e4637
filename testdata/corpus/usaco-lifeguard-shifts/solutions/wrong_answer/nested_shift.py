n = int(input())
shifts = sorted(tuple(map(int, input().split())) for _ in range(n))
best = 0
for skipped in range(n):
    covered = reach = 0
    for start, end in shifts[:skipped] + shifts[skipped + 1 :]:
        covered += max(0, end - max(start, reach))
        reach = end
    best = max(best, covered)
print(best)
