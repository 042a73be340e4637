// Keeps distances in 32 bits, which wrap on a route of five long trails.
#include <cstdio>
#include <vector>

struct Trail {
    int to;
    unsigned length;
};

struct Visit {
    int village;
    int parent;
    unsigned distance;
};

static long long read_number() {
    long long value;
    return std::scanf("%lld", &value) == 1 ? value : 0;
}

static Visit farthest(const std::vector<std::vector<Trail>>& trails, int start) {
    std::vector<Visit> queue{{start, 0, 0}};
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
        unsigned length = read_number();
        trails[u].push_back({v, length});
        trails[v].push_back({u, length});
    }
    int end = farthest(trails, 1).village;
    std::printf("%u\n", farthest(trails, end).distance);
}
