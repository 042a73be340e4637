"""Checks a Pair Sum output. Usage, as in testlib: checker.py INPUT OUTPUT ANSWER."""

import re
import sys
from pathlib import Path

ACCEPTED = 0
WRONG_ANSWER = 1
PRESENTATION_ERROR = 2
CHECKER_FAILED = 3

INTEGER = re.compile(rb"0|-?[1-9][0-9]{0,17}")


def judge(values: list[int], target: int, output: bytes, pair_exists: bool) -> tuple[int, str]:
    words = output.split(maxsplit=2)
    if words == [b"-1"]:
        if pair_exists:
            return WRONG_ANSWER, "printed -1, but a pair exists"
        return ACCEPTED, "no pair exists"
    if len(words) != 2 or not all(INTEGER.fullmatch(word) for word in words):
        return PRESENTATION_ERROR, "expected two card numbers, or -1"

    first, second = map(int, words)
    for card in (first, second):
        if not 1 <= card <= len(values):
            return WRONG_ANSWER, f"there is no card {card}"
    if first == second:
        return WRONG_ANSWER, f"card {first} is used twice"
    total = values[first - 1] + values[second - 1]
    if total != target:
        return WRONG_ANSWER, f"cards {first} and {second} add up to {total}, not {target}"
    if not pair_exists:
        return CHECKER_FAILED, f"the answer is -1, but cards {first} and {second} work"
    return ACCEPTED, f"cards {first} and {second} add up to {target}"


def main() -> int:
    try:
        problem, output, answer = (Path(name).read_bytes() for name in sys.argv[1:])
        _, target, *values = map(int, problem.split())
    except (OSError, ValueError) as error:
        print(f"cannot read INPUT, OUTPUT and ANSWER: {error}", file=sys.stderr)
        return CHECKER_FAILED
    code, message = judge(values, target, output, pair_exists=answer.split() != [b"-1"])
    print(message, file=sys.stderr)
    return code


if __name__ == "__main__":
    sys.exit(main())
