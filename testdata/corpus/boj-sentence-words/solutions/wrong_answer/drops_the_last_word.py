best = word = ""
for letter in input():
    if letter == " ":
        if len(word) > len(best):
            best = word
        word = ""
    else:
        word += letter
print(best)
