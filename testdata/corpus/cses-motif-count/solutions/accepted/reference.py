melody, motif = input(), input()
print(sum(melody.startswith(motif, at) for at in range(len(melody))))
