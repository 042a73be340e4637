input()
for side in map(int, input().split()):
    print(("*" * side + "\n") * side)
