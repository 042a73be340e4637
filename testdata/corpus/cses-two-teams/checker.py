import sys


def numbers(path):
    with open(path) as file:
        return [int(word) for word in file.read().split()]


given, answer = numbers(sys.argv[1]), numbers(sys.argv[3])
try:
    output = numbers(sys.argv[2])
except ValueError:
    sys.exit("the output is not all integers")
if answer == [-1]:
    right = output == [-1]
else:
    right = len(output) == given[0] and set(output) <= {1, 2} and all(
        output[a - 1] != output[b - 1] for a, b in zip(given[2::2], given[3::2])
    )
sys.exit(0 if right else "the output does not meet the conditions")
