import math

people, seats = map(int, input().split())
print(math.ceil((people + seats - 1) // seats))
