n = int(input())
ways = [0, 1] + [0] * (n - 1)
for _ in range(n):
    for c, square in enumerate(input(), 1):
        ways[c] = 0 if square == "*" else (ways[c] + ways[c - 1]) % (10**9 + 7)
print(ways[n])
