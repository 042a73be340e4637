for _ in range(int(input())):
    n = int(input())
    p = list(range(n, 0, -1))
    if n % 2:
        p[0], p[n // 2] = p[n // 2], p[0]
    print(*p)
