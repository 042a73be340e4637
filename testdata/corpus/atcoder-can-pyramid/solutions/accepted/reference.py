n = int(input())
low, high = 1, 2 * 10**9
while high - low > 1:
    middle = (low + high) // 2
    if middle * (middle + 1) // 2 <= n:
        low = middle
    else:
        high = middle
print(low)
