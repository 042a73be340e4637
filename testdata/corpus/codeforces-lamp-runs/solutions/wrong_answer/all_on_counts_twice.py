n = int(input())
s = input()
print(max(map(len, (s + s).split("0"))))
