n, word = input().split()
print(min(int(n), 10), word)
