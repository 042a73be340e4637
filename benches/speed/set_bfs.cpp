// BOJ 20209 as it is often solved: breadth-first search over a set of vectors.
// It prints the number of states that it visited to standard error.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <set>
#include <vector>

int main() {
    int cubes, switches;
    if (scanf("%d %d", &cubes, &switches) != 2) return 1;
    std::vector<int> start(cubes);
    for (int &digit : start) scanf("%d", &digit);
    std::vector<std::vector<int>> links(switches);
    for (std::vector<int> &linked : links) {
        int count;
        scanf("%d", &count);
        linked.resize(count);
        for (int &cube : linked) scanf("%d", &cube);
    }
    std::set<std::vector<int>> seen{start};
    std::queue<std::pair<std::vector<int>, int>> pending;
    pending.push({start, 0});
    int answer = -1;
    for (; !pending.empty() && answer < 0; pending.pop()) {
        const auto &[digits, presses] = pending.front();
        if (std::count(digits.begin(), digits.end(), digits[0]) == cubes) answer = presses;
        for (int i = 0; i < switches; i++) {
            std::vector<int> next = digits;
            for (int cube : links[i]) next[cube - 1] = (next[cube - 1] + i + 1) % 5;
            if (seen.insert(next).second) pending.push({next, presses + 1});
        }
    }
    printf("%d\n", answer);
    fprintf(stderr, "%zu\n", seen.size());
}
