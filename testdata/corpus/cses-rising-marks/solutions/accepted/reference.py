import bisect

input()
ends = []
for x in map(int, input().split()):
    at = bisect.bisect_left(ends, x)
    ends[at : at + 1] = [x]
print(len(ends))
