import math

n = int(input())
p = [0, *map(int, input().split())]
lengths = set()
for start in range(1, n + 1):
    seat, length = p[start], 1
    while seat != start:
        seat, length = p[seat], length + 1
    lengths.add(length)
print(math.lcm(*lengths))
