for _ in range(int(input())):
    input()
    a = list(map(int, input().split()))
    total = sum(a)
    print(total - min(x for x in a if x % 2) if total % 2 else total)
