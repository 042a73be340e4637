import bisect

books = []
for _ in range(int(input())):
    kind, x = map(int, input().split())
    if kind == 1:
        books = sorted(books + list(map(int, input().split())))
    else:
        print(len(books) - bisect.bisect_right(books, x))
