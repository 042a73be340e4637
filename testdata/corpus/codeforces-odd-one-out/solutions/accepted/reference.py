input()
w = input().split()
print(next(i for i, x in enumerate(w, 1) if w.count(x) == 1))
