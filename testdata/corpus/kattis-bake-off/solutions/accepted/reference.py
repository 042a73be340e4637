bakers = [input().split() for _ in range(int(input()))]
print(sorted(bakers, key=lambda baker: int(baker[1]))[-2][0])
