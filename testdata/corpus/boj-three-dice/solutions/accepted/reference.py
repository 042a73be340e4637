a, b, c = sorted(map(int, input().split()))
print(100 * b if a == c else 10 * b if b in (a, c) else c)
