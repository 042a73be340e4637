import sys

names = set(sys.stdin.read().split()[1:])
print("\n".join(sorted(names, key=lambda name: f"{len(name)}{name}")))
