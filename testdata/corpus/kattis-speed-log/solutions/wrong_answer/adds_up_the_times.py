while (n := int(input())) != -1:
    distance = before = 0
    for _ in range(n):
        speed, time = map(int, input().split())
        distance += speed * (time - before)
        before += time
    print(distance, "km")
