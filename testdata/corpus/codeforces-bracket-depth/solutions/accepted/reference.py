from itertools import accumulate

input()
depths = list(accumulate(1 if c == "(" else -1 for c in input()))
print(max(depths), depths.count(max(depths)))
