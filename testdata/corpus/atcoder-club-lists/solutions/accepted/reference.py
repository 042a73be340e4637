from itertools import permutations

n, m = map(int, input().split())
clubs = [set(input().split()[1:]) for _ in range(m)]
print("Yes" if any(a <= b for a, b in permutations(clubs, 2)) else "No")
