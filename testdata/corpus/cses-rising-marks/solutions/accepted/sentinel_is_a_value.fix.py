import bisect

n = int(input())
TOP = 10**9 + 1
ends = [TOP] * n
for x in map(int, input().split()):
    ends[bisect.bisect_left(ends, x)] = x
print(bisect.bisect_left(ends, TOP))
