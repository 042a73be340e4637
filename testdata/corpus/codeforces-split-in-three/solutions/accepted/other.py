n = int(input())
third = round(n / 3)
print(third, third, n - 2 * third)
