shifts = [range(*map(int, input().split())) for _ in range(int(input()))]
guards = [0] * 1000
for shift in shifts:
    for time in shift:
        guards[time] += 1
alone = min(sum(guards[time] == 1 for time in shift) for shift in shifts)
print(1000 - guards.count(0) - alone)
