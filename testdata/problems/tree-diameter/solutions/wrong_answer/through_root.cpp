// Considers only routes that pass through village 1.
#include <algorithm>
#include <cstdio>
#include <vector>

struct Trail {
    int to;
    long long length;
};

struct Visit {
    int village;
    int parent;
    long long distance;
};

static long long read_number() {
    long long value;
    return std::scanf("%lld", &value) == 1 ? value : 0;
}

static Visit farthest(const std::vector<std::vector<Trail>>& trails, int start, int parent) {
    std::vector<Visit> queue{{start, parent, 0}};
    Visit best = queue[0];
    for (std::size_t head = 0; head < queue.size(); head++) {
        Visit visit = queue[head];
        if (visit.distance > best.distance) best = visit;
        for (const Trail& trail : trails[visit.village]) {
            if (trail.to == visit.parent) continue;
            queue.push_back({trail.to, visit.village, visit.distance + trail.length});
        }
    }
    return best;
}

int main() {
    int n = read_number();
    std::vector<std::vector<Trail>> trails(n + 1);
    for (int i = 1; i < n; i++) {
        int u = read_number();
        int v = read_number();
        long long length = read_number();
        trails[u].push_back({v, length});
        trails[v].push_back({u, length});
    }
    long long first = 0, second = 0;
    for (const Trail& trail : trails[1]) {
        second = std::max(second, trail.length + farthest(trails, trail.to, 1).distance);
        if (second > first) std::swap(first, second);
    }
    std::printf("%lld\n", first + second);
}
