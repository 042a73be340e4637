import bisect
import sys

input()
bales = [int(x) for x in sorted(input().split(), key=lambda x: x.zfill(9))]
for line in sys.stdin:
    a, b = map(int, line.split())
    print(bisect.bisect_right(bales, b) - bisect.bisect_left(bales, a))
