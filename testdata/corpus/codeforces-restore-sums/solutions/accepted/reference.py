*pairs, total = sorted(map(int, input().split()))
print(*(total - pair for pair in reversed(pairs)))
