n = int(input())
(x0, y0), *rest = [tuple(map(int, input().split())) for _ in range(n)]
area = 0
for (x, y), (u, v) in zip(rest, rest[1:]):
    area += abs((x - x0) * (v - y0) - (y - y0) * (u - x0))
print(abs(area))
