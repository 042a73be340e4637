k = int(input())
print("".join(chr((ord(c) - 97 - k) % 26 + 97) if c.isalpha() else c for c in input()))
