// Does not reset the best total between test cases.
#include <algorithm>
#include <climits>
#include <cstdio>

static long long read_number() {
    long long value;
    return std::scanf("%lld", &value) == 1 ? value : 0;
}

int main() {
    long long best = LLONG_MIN;
    for (int tests = read_number(); tests > 0; tests--) {
        long long ending_here = 0;
        for (int days = read_number(); days > 0; days--) {
            ending_here = std::max(ending_here, 0LL) + read_number();
            best = std::max(best, ending_here);
        }
        std::printf("%lld\n", best);
    }
}
