start, goal = ((ord(square[0]) - 97, int(square[1]) - 1) for square in input().split())
jumps = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) == 2]
reached, moves = {start}, 0
while goal not in reached:
    reached = {(x + dx, y + dy) for x, y in reached for dx, dy in jumps}
    reached = {(x, y) for x, y in reached if 0 <= x < 8 and 0 <= y < 8}
    moves += 1
print(moves)
