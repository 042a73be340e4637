input()
best = spell = 0
for degrees in map(int, input().split()):
    spell = spell + 1 if degrees < 0 else 0
    best = max(best, spell)
print(best)
