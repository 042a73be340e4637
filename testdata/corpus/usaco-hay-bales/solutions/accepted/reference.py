import bisect
import sys

input()
bales = sorted(map(int, input().split()))
for line in sys.stdin:
    a, b = map(int, line.split())
    print(bisect.bisect_right(bales, b) - bisect.bisect_left(bales, a))
