n, m, a, c = map(int, input().split())
print(-(-n // a) * -(-m // a) * c % (10**9 + 7))
