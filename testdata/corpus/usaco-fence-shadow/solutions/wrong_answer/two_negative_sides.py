def shared(low, high, other_low, other_high):
    return min(high, other_high) - max(low, other_low)


p = list(map(int, input().split()))
q = list(map(int, input().split()))
both = shared(*p[::2], *q[::2]) * shared(*p[1::2], *q[1::2])
print(sum(abs(r[2] - r[0]) * abs(r[3] - r[1]) for r in (p, q)) - max(0, both))
