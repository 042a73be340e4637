import math

s, r = map(float, input().split())
half = s / 2
if r <= half:
    area = math.pi * r * r
elif r >= half * math.sqrt(2):
    area = s * s
else:
    cap = r * r * math.acos(half / r) - half * math.sqrt(r * r - half * half)
    area = math.pi * r * r - 4 * cap
print(f"{area:.10f}")
