for _ in range(int(input())):
    n, m = map(int, input().split())
    free_rows, taken = 0, set()
    for _ in range(n):
        row = input()
        if "R" in row:
            taken.update(j for j in range(m) if row[j] == "R")
        else:
            free_rows += 1
    print(free_rows * (m - len(taken)))
