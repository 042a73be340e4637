# Subtracts the lowest earlier prefix sum from each prefix sum.
import sys
from itertools import accumulate, islice


def best_total(profits: list[int]) -> int:
    best = profits[0]
    lowest = 0
    for prefix in accumulate(profits):
        best = max(best, prefix - lowest)
        lowest = min(lowest, prefix)
    return best


def main() -> None:
    numbers = map(int, sys.stdin.buffer.read().split())
    for _ in range(next(numbers)):
        days = next(numbers)
        print(best_total(list(islice(numbers, days))))


if __name__ == "__main__":
    main()
