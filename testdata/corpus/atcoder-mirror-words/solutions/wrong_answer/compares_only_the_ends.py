import sys

seen = set()
for word in sys.stdin.read().split()[1:]:
    if word[0] > word[-1]:
        word = word[::-1]
    seen.add(word)
print(len(seen))
