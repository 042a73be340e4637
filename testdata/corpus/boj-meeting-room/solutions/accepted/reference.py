import sys

input()
bookings = [tuple(map(int, line.split())) for line in sys.stdin]
count = free = 0
for start, end in sorted(bookings, key=lambda booking: booking[::-1]):
    if start >= free:
        count, free = count + 1, end
print(count)
