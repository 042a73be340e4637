import math
import sys

for line in sys.stdin:
    a, b = map(int, line.split())
    print(math.gcd(a, b), math.lcm(a, b))
