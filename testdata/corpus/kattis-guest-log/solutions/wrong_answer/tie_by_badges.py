count = total = 0
best = (0, 0)
for _ in range(int(input())):
    action, badge = input().split()
    sign = 1 if action == "in" else -1
    count, total = count + sign, total + sign * int(badge)
    if (count, total) > best:
        best = (count, total)
print(*best)
