a, b, c, d = map(int, input().split())
e, f, g, h = map(int, input().split())
width, height = min(c, g) - max(a, e), min(d, h) - max(b, f)
print((c - a) * (d - b) + (g - e) * (h - f) - max(0, width) * max(0, height))
