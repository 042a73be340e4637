import sys

numbers = list(map(int, sys.stdin.read().split()))[1:]
for at in range(0, len(numbers), 3):
    a, b, c = sorted(numbers[at : at + 3])
    print(min(a + b, (a + b + c) // 2))
