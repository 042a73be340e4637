x, y, m = map(int, input().split())
print(max(m - (m - large * y) % x for large in range(m // y + 1)))
