# Works from the leaves up, joining the two longest downward routes at each village.
import sys


def main() -> None:
    numbers = map(int, sys.stdin.buffer.read().split())
    n = next(numbers)
    trails: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
    for u, v, length in zip(numbers, numbers, numbers):
        trails[u].append((v, length))
        trails[v].append((u, length))

    order = [(1, 0, 0)]
    for village, parent, _ in order:
        for to, length in trails[village]:
            if to != parent:
                order.append((to, village, length))

    height = [0] * (n + 1)
    longest = 0
    for village, parent, length in reversed(order):
        down = height[village] + length
        longest = max(longest, height[parent] + down)
        height[parent] = max(height[parent], down)
    print(longest)


if __name__ == "__main__":
    main()
