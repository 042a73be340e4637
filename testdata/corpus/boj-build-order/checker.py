import sys


def numbers(path):
    with open(path) as file:
        return [int(word) for word in file.read().split()]


given, answer = numbers(sys.argv[1]), numbers(sys.argv[3])
try:
    output = numbers(sys.argv[2])
except ValueError:
    sys.exit("the output is not all integers")
place = {part: at for at, part in enumerate(output)}
right = sorted(output) == list(range(1, given[0] + 1)) and all(
    place[a] < place[b] for a, b in zip(given[2::2], given[3::2])
)
sys.exit(0 if right else "the output does not meet the conditions")
