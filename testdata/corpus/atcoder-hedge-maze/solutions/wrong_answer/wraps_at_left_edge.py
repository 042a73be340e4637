h, w = map(int, input().split())
grid = [input() for _ in range(h)]
start = next((r, row.index("S")) for r, row in enumerate(grid) if "S" in row)
steps = {start: 0}
queue = [start]
answer = -1
for r, c in queue:
    if grid[r][c] == "G":
        answer = steps[r, c]
        break
    for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 <= y < h and -1 <= x < w and grid[y][x] != "#" and (y, x) not in steps:
            steps[y, x] = steps[r, c] + 1
            queue.append((y, x))
print(answer)
