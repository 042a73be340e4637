from collections import Counter

k, n = map(int, input().split())
wins = Counter()
for _ in range(k):
    order = input().split()
    for i in range(n):
        for j in range(i + 1, n):
            wins[order[i] + " " + order[j]] += 1
print(sum(count == k for count in wins.values()))
