n, m = map(int, input().split())
clubs = [" " + input().split(" ", 1)[1] + " " for _ in range(m)]
found = False
for i in range(m):
    for j in range(m):
        if i != j and all(pupil in clubs[j] for pupil in clubs[i].split()):
            found = True
print("Yes" if found else "No")
