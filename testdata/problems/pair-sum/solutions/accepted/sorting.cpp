// Sorts the cards and closes in on the target from both ends.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

static long long read_number() {
    long long value;
    return std::scanf("%lld", &value) == 1 ? value : 0;
}

int main() {
    int n = read_number();
    long long target = read_number();
    std::vector<std::pair<long long, int>> cards;
    for (int card = 1; card <= n; card++) cards.emplace_back(read_number(), card);
    std::sort(cards.begin(), cards.end());

    int low = 0, high = n - 1;
    while (low < high) {
        long long total = cards[low].first + cards[high].first;
        if (total == target) {
            std::printf("%d %d\n", cards[low].second, cards[high].second);
            return 0;
        }
        if (total < target) {
            low++;
        } else {
            high--;
        }
    }
    std::puts("-1");
}
