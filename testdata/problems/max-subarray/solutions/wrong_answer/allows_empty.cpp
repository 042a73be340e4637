// Allows choosing no days, so it prints 0 when every day is a loss.
#include <algorithm>
#include <cstdio>

static long long read_number() {
    long long value;
    return std::scanf("%lld", &value) == 1 ? value : 0;
}

int main() {
    for (int tests = read_number(); tests > 0; tests--) {
        long long best = 0;
        long long ending_here = 0;
        for (int days = read_number(); days > 0; days--) {
            ending_here = std::max(ending_here, 0LL) + read_number();
            best = std::max(best, ending_here);
        }
        std::printf("%lld\n", best);
    }
}
