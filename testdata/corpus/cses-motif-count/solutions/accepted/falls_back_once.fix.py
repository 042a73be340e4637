melody, motif = input(), input()
border = [0] * (len(motif) + 1 + len(melody))
text = motif + "#" + melody
for i in range(1, len(text)):
    k = border[i - 1]
    while k and text[i] != text[k]:
        k = border[k - 1]
    border[i] = k + (text[i] == text[k])
print(border.count(len(motif)))
