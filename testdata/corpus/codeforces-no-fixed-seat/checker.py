import sys


def numbers(path):
    with open(path) as file:
        return [int(word) for word in file.read().split()]


given, answer = numbers(sys.argv[1]), numbers(sys.argv[3])
try:
    output = numbers(sys.argv[2])
except ValueError:
    sys.exit("the output is not all integers")
right = len(output) == sum(given[1:])
for n in given[1:]:
    p, output = output[:n], output[n:]
    right &= sorted(p) == list(range(1, n + 1)) and all(x != i for i, x in enumerate(p, 1))
sys.exit(0 if right else "the output does not meet the conditions")
