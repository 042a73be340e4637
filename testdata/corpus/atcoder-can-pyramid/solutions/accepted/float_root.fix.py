import math

cans = int(input())
print((math.isqrt(8 * cans + 1) - 1) // 2)
