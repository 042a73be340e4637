books = []
for _ in range(int(input())):
    kind, x = map(int, input().split())
    if kind == 1:
        books += map(int, input().split())
    else:
        print(sum(height >= x for height in books))
