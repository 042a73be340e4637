k, n = map(int, input().split())
ropes = [int(input()) for _ in range(k)]
low, high = 1, max(ropes) + 1
while high - low > 1:
    middle = (low + high) // 2
    if sum(rope // middle for rope in ropes) >= n:
        low = middle
    else:
        high = middle
print(low)
