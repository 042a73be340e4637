n, m = map(int, input().split())
days = [list(map(int, input().split())) for _ in range(m)]
totals = [sum(gauge) for gauge in zip(*days)]
print(totals.index(max(totals)) + 1)
