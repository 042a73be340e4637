n, m = map(int, input().split())
after = [[] for _ in range(n + 1)]
waiting = [0] * (n + 1)
for _ in range(m):
    a, b = map(int, input().split())
    after[a].append(b)
    waiting[b] += 1
ready = [part for part in range(1, n + 1) if not waiting[part]]
while ready:
    part = ready.pop()
    print(part, end=" ")
    for b in set(after[part]):
        waiting[b] -= 1
        if not waiting[b]:
            ready.append(b)
