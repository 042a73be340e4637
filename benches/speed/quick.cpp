// A quick solution of BOJ 20209: the cheapest way to each state of the gaps between the cubes,
// one switch at a time, for each half of the switches.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

using States = std::vector<std::pair<unsigned, int>>;

static int cubes, switches, digits[8];

static unsigned gaps(const int *values, int times) {
    unsigned packed = 0;
    for (int c = 1; c < cubes; c++) packed |= unsigned((values[c] - values[0] + 40) * times % 5) << 4 * c;
    return packed;
}

static unsigned add(unsigned a, unsigned b) { return a + b - 5 * ((a + b + 0x33333333) >> 3 & 0x11111111); }

int main() {
    if (scanf("%d %d", &cubes, &switches) != 2) return 1;
    for (int c = 0; c < cubes; c++) scanf("%d", &digits[c]);
    States halves[2] = {{{gaps(digits, 1), 0}}, {{0, 0}}};
    for (int i = 0; i < switches; i++) {
        int effect[8] = {}, count, cube;
        for (scanf("%d", &count); count-- && scanf("%d", &cube);) effect[cube - 1] = i + 1;
        States &half = halves[i % 2];
        unsigned step = gaps(effect, i % 2 ? 4 : 1);
        for (size_t at = 0, end = step ? 4 * half.size() : 0; at < end; at++) half.push_back({add(half[at].first, step), half[at].second + 1});
    }
    std::sort(halves[0].begin(), halves[0].end());
    int best = -1;
    for (auto [state, presses] : halves[1]) {
        auto match = std::lower_bound(halves[0].begin(), halves[0].end(), std::pair(state, 0));
        if (match != halves[0].end() && match->first == state && (best < 0 || presses + match->second < best)) best = presses + match->second;
    }
    printf("%d\n", best);
}
