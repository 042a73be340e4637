n = int(input())
w = list(map(int, input().split()))
usual = w[0]
for i in range(n):
    if w[i] != usual:
        print(i + 1)
