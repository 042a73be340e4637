for _ in range(int(input())):
    n, m = map(int, input().split())
    rows = [input() for _ in range(n)]
    print(sum("R" not in row for row in rows) * sum("R" not in column for column in zip(*rows)))
