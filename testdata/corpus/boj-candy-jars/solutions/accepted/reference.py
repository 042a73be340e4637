input()
taken = skipped = 0
for candy in map(int, input().split()):
    taken, skipped = skipped + candy, max(taken, skipped)
print(max(taken, skipped))
