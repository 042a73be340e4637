import sys

inside = set()
for line in sys.stdin.readlines()[1:]:
    action, badge = line.split()
    if (action == "out") != (badge in inside):
        sys.exit(f"guest {badge} cannot go {action}")
    inside ^= {badge}
