// Drops a switch with the same cubes as an earlier one, although the two add different amounts.
#include <cstdio>
#include <vector>

static int n, k;
static int step[8][8];  // step[s][c]: what one press of switch s adds to cube c

static int read_int() {
    int value;
    return std::scanf("%d", &value) == 1 ? value : 0;
}

// A state is a number in base 5 with one digit for each cube.
constexpr int STATES = 390625;
constexpr int PLACE[8] = {1, 5, 25, 125, 625, 3125, 15625, 78125};

static int fewest_presses(int start) {
    std::vector<signed char> distance(STATES, -1);
    std::vector<int> queue{start};
    distance[start] = 0;
    for (std::size_t head = 0; head < queue.size(); head++) {
        int state = queue[head];
        int cube[8];
        bool equal = true;
        for (int c = 0, rest = state; c < n; c++, rest /= 5) {
            cube[c] = rest % 5;
            equal = equal && cube[c] == cube[0];
        }
        if (equal) return distance[state];
        for (int s = 0; s < k; s++) {
            int next = 0;
            for (int c = 0; c < n; c++) next += (cube[c] + step[s][c]) % 5 * PLACE[c];
            if (distance[next] >= 0) continue;
            distance[next] = distance[state] + 1;
            queue.push_back(next);
        }
    }
    return -1;
}

int main() {
    n = read_int();
    k = read_int();
    int start = 0;
    for (int c = 0; c < n; c++) start += read_int() * PLACE[c];
    bool seen[1 << 8] = {};
    for (int s = 0; s < k; s++) {
        int mask = 0;
        for (int links = read_int(); links > 0; links--) mask |= 1 << (read_int() - 1);
        if (seen[mask]) continue;
        seen[mask] = true;
        for (int c = 0; c < n; c++) {
            if (mask >> c & 1) step[s][c] = s + 1;
        }
    }
    std::printf("%d\n", fewest_presses(start));
}
