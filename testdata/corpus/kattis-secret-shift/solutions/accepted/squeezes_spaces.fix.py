k = int(input()) % 26
letters = "abcdefghijklmnopqrstuvwxyz"
table = str.maketrans(letters[k:] + letters[:k], letters)
print(" ".join(word.translate(table) for word in input().split(" ")))
