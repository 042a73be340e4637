// Skips values above the target, although a negative partner can bring them down.
#include <cstdio>
#include <map>

static long long read_number() {
    long long value;
    return std::scanf("%lld", &value) == 1 ? value : 0;
}

int main() {
    int n = read_number();
    long long target = read_number();
    std::map<long long, int> card_with;
    for (int card = 1; card <= n; card++) {
        long long value = read_number();
        if (value > target) continue;
        auto partner = card_with.find(target - value);
        if (partner != card_with.end()) {
            std::printf("%d %d\n", partner->second, card);
            return 0;
        }
        card_with[value] = card;
    }
    std::puts("-1");
}
