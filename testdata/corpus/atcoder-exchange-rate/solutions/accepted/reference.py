from fractions import Fraction

a, r = input().split()
print(int(int(a) * Fraction(r)))
