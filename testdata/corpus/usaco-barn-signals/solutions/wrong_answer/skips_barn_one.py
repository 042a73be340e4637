n = int(input())
sources = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b = map(int, input().split())
    sources[b].append(a)
answer = -1
for barn in range(n, 1, -1):
    reached = [barn]
    for here in reached:
        reached += [a for a in sources[here] if a not in reached]
    if len(reached) == n:
        answer = barn
print(answer)
