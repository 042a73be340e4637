scores = sorted(float(input()) for _ in range(int(input())))[1:-1]
print(f"{sum(scores) / len(scores):.9f}")
