for case in range(1, int(input()) + 1):
    a, b, k = map(int, input().split())
    print(f"Case #{case}: {b // k - (a - 1) // k}")
