import math

cans = int(input())
print((int(math.sqrt(8 * cans + 1)) - 1) // 2)
