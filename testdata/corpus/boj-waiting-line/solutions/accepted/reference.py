import sys
from collections import deque

input()
line = deque()
for command in sys.stdin:
    name, *value = command.split()
    if name == "push":
        line.append(value[0])
    elif name == "pop":
        print(line.popleft() if line else -1)
    else:
        print(len(line))
