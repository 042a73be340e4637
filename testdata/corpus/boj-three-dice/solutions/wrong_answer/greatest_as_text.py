cards = input().split()
most = max(cards, key=cards.count)
if cards.count(most) == 1:
    print(max(cards))
else:
    print(int(most) * 10 ** (cards.count(most) - 1))
