from fractions import Fraction

packs = [tuple(map(int, input().split())) for _ in range(int(input()))]
prices = [Fraction(cost, weight) for weight, cost in packs]
print(prices.index(min(prices)) + 1)
