n, m = map(int, input().split())
rivals = [[] for _ in range(n)]
for _ in range(m):
    a, b = map(int, input().split())
    rivals[a - 1].append(b - 1)
    rivals[b - 1].append(a - 1)
team = [0] * n
for start in range(n):
    if not team[start]:
        team[start] = 1
        queue = [start]
        for a in queue:
            for b in rivals[a]:
                if not team[b]:
                    team[b] = 3 - team[a]
                    queue.append(b)
if any(team[a] == team[b] for a in range(n) for b in rivals[a]):
    print(-1)
else:
    print(*team)
