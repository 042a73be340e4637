n = int(input())
w = list(map(int, input().split()))
usual = sorted(w)[1]
for i in range(n):
    if w[i] != usual:
        print(i + 1)
