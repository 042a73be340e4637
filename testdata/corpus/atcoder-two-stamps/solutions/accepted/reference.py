a, b, n = map(int, input().split())
ways = (f"{x} {(n - a * x) // b}" for x in range(n // a + 1) if (n - a * x) % b == 0)
print(next(ways, -1))
