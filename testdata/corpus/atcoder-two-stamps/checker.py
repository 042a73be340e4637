import sys


def numbers(path):
    with open(path) as file:
        return [int(word) for word in file.read().split()]


given, answer = numbers(sys.argv[1]), numbers(sys.argv[3])
try:
    output = numbers(sys.argv[2])
except ValueError:
    sys.exit("the output is not all integers")
a, b, n = given
if answer == [-1]:
    right = output == [-1]
else:
    right = len(output) == 2 and min(output) >= 0 and a * output[0] + b * output[1] == n
sys.exit(0 if right else "the output does not meet the conditions")
