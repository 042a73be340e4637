// Tracks the best total that ends on each day, starting afresh when it falls below zero.
#include <algorithm>
#include <climits>
#include <cstdio>

static long long read_number() {
    long long value;
    return std::scanf("%lld", &value) == 1 ? value : 0;
}

int main() {
    for (int tests = read_number(); tests > 0; tests--) {
        long long best = LLONG_MIN;
        long long ending_here = 0;
        for (int days = read_number(); days > 0; days--) {
            ending_here = std::max(ending_here, 0LL) + read_number();
            best = std::max(best, ending_here);
        }
        std::printf("%lld\n", best);
    }
}
