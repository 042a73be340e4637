n = int(input())
ends = set(range(1, n + 1)) - {int(input().split()[0]) for _ in range(n - 1)}
print(ends.pop() if len(ends) == 1 else -1)
