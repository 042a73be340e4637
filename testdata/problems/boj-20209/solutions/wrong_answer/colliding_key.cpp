// Marks states as seen by a hash alone, so a state that collides with an earlier one is lost.
#include <cstdio>
#include <vector>

static int n, k;
static int step[8][8];  // step[s][c]: what one press of switch s adds to cube c

static int read_int() {
    int value;
    return std::scanf("%d", &value) == 1 ? value : 0;
}

// A state is a number in base 5 with one digit for each cube.
constexpr int PLACE[8] = {1, 5, 25, 125, 625, 3125, 15625, 78125};
constexpr int BUCKETS = 100003;

static int fewest_presses(int start) {
    std::vector<signed char> distance(BUCKETS, -1);
    std::vector<int> queue{start};
    distance[start % BUCKETS] = 0;
    for (std::size_t head = 0; head < queue.size(); head++) {
        int state = queue[head];
        int cube[8];
        bool equal = true;
        for (int c = 0, rest = state; c < n; c++, rest /= 5) {
            cube[c] = rest % 5;
            equal = equal && cube[c] == cube[0];
        }
        if (equal) return distance[state % BUCKETS];
        for (int s = 0; s < k; s++) {
            int next = 0;
            for (int c = 0; c < n; c++) next += (cube[c] + step[s][c]) % 5 * PLACE[c];
            if (distance[next % BUCKETS] >= 0) continue;
            distance[next % BUCKETS] = distance[state % BUCKETS] + 1;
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
    for (int s = 0; s < k; s++) {
        for (int links = read_int(); links > 0; links--) step[s][read_int() - 1] = s + 1;
    }
    std::printf("%d\n", fewest_presses(start));
}
