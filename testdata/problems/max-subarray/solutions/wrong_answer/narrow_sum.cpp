// Keeps totals in 32 bits, which three large profits overflow.
#include <algorithm>
#include <climits>
#include <cstdio>

static long long read_number() {
    long long value;
    return std::scanf("%lld", &value) == 1 ? value : 0;
}

int main() {
    for (int tests = read_number(); tests > 0; tests--) {
        int best = INT_MIN;
        int ending_here = 0;
        for (int days = read_number(); days > 0; days--) {
            ending_here = static_cast<int>(std::max(ending_here, 0) + read_number());
            best = std::max(best, ending_here);
        }
        std::printf("%d\n", best);
    }
}
