import sys

input()
heaviest = [0]
for line in sys.stdin:
    kind, *rest = line.split()
    if kind == "1":
        heaviest.append(max(heaviest[-1], int(rest[0])))
    elif kind == "2":
        heaviest.pop()
    else:
        print(heaviest[-1])
