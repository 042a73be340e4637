first = second = (0, "")
for _ in range(int(input())):
    name, score = input().split()
    if int(score) > first[0]:
        first, second = (int(score), name), first
    elif int(score) > second[0]:
        second = (int(score), name)
print(second[1])
