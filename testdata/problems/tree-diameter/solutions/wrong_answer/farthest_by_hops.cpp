// Starts the second search from the village with the most trails before it, not the most distant one.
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

static std::vector<Visit> search(const std::vector<std::vector<Trail>>& trails, int start) {
    std::vector<Visit> queue{{start, 0, 0}};
    for (std::size_t head = 0; head < queue.size(); head++) {
        Visit visit = queue[head];
        for (const Trail& trail : trails[visit.village]) {
            if (trail.to == visit.parent) continue;
            queue.push_back({trail.to, visit.village, visit.distance + trail.length});
        }
    }
    return queue;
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
    int end = search(trails, 1).back().village;
    long long longest = 0;
    for (const Visit& visit : search(trails, end)) {
        if (visit.distance > longest) longest = visit.distance;
    }
    std::printf("%lld\n", longest);
}
