// Prints the first combination of presses that works instead of the cheapest.
#include <array>
#include <cstdio>

using Cubes = std::array<int, 8>;

static int n, k;
static int step[8][8];  // step[s][c]: what one press of switch s adds to cube c

static int read_int() {
    int value;
    return std::scanf("%d", &value) == 1 ? value : 0;
}

static bool all_equal(const Cubes& cubes) {
    for (int c = 1; c < n; c++) {
        if (cubes[c] != cubes[0]) return false;
    }
    return true;
}

static int search(int s, Cubes cubes, int presses) {
    if (s == k) return all_equal(cubes) ? presses : -1;
    for (int times = 0; times < 5; times++) {
        int found = search(s + 1, cubes, presses + times);
        if (found >= 0) return found;
        for (int c = 0; c < n; c++) cubes[c] = (cubes[c] + step[s][c]) % 5;
    }
    return -1;
}

int main() {
    n = read_int();
    k = read_int();
    Cubes cubes{};
    for (int c = 0; c < n; c++) cubes[c] = read_int();
    for (int s = 0; s < k; s++) {
        for (int links = read_int(); links > 0; links--) step[s][read_int() - 1] = s + 1;
    }
    std::printf("%d\n", search(0, cubes, 0));
}
