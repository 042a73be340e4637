bed, alarm = (int(text[:2]) * 60 + int(text[3:]) for text in (input(), input()))
print((alarm - bed - 1) % 1440 + 1)
