shells, rate = input().split()
print(int(shells) * int(float(rate) * 100) // 100)
