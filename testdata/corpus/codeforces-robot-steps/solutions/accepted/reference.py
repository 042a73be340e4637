for _ in range(int(input())):
    x, y, s = map(int, input().split())
    spare = s - abs(x) - abs(y)
    print("YES" if spare >= 0 and spare % 2 == 0 else "NO")
