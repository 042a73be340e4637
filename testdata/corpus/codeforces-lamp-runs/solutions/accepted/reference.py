n = int(input())
s = input()
print(min(n, max(map(len, (s + s).split("0")))))
