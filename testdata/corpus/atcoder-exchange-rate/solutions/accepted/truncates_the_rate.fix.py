shells, rate = input().split()
print(int(shells) * round(float(rate) * 100) // 100)
