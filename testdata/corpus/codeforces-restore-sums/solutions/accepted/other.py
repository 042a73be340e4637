p, q, r, _ = sorted(map(int, input().split()))
a = (p + q - r) // 2
print(a, p - a, q - a)
