n = int(input())
d = [list(map(int, input().split())) for _ in range(n)]
count = 0
for i in range(n):
    for j in range(n):
        count += any(d[i][k] + d[k][j] < d[i][j] for k in range(n))
print(count // 2)
