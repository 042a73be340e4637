input()
print("\n\n".join("\n".join(["*" * a] * a) for a in map(int, input().split())))
