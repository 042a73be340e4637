import math

n = int(input())
for d in range(2, math.isqrt(n) + 1):
    if n % (d * d) == 0:
        print(d)
