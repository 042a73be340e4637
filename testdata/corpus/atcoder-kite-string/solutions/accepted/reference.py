import math

points = [tuple(map(int, input().split())) for _ in range(int(input()))]
print(f"{sum(map(math.dist, points, points[1:])):.12f}")
