import math

n = int(input()) + 1
while any(n % d == 0 for d in range(2, math.isqrt(n) + 1)):
    n += 1
print(n)
