n = int(input())
print(n // 3, (n + 1) // 3, (n + 2) // 3)
