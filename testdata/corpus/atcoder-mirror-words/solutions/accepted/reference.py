import sys

print(len({min(word, word[::-1]) for word in sys.stdin.read().split()[1:]}))
