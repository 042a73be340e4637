length, n = map(int, input().split())
a = list(map(int, input().split()))
print(length - max((after - before) % length for before, after in zip(a, a[1:] + a[:1])))
