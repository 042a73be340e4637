// Properties of polygons.

using Point = std::pair<Integer, Integer>;

template <class X, class Y>
std::vector<Point> corners_of(const X& x, const Y& y) {
  auto xs = x.units(), ys = y.units();
  if (xs.size() < 3) refuse("a polygon", "has fewer than three corners");
  std::vector<Point> corners;
  for (size_t at = 0; at < xs.size(); at++) corners.emplace_back(xs[at], ys[at]);
  return corners;
}

// 1 for a left turn, and -1 for a right one. A product of two differences needs all 128 bits, so
// its sign is kept apart.
inline int turn(Point a, Point b, Point c) {
  __extension__ typedef unsigned __int128 Size;
  auto product = [](Wide p, Wide q) {
    return std::pair(Num(p).sign() * Num(q).sign(), Size(p < 0 ? -p : p) * Size(q < 0 ? -q : q));
  };
  auto left = product(Wide(b.first) - a.first, Wide(c.second) - a.second);
  auto right = product(Wide(b.second) - a.second, Wide(c.first) - a.first);
  int side = (left > right) - (left < right);
  return left.first < 0 && right.first < 0 ? -side : side;
}

template <class X, class Y>
bool is_convex(const X& x, const Y& y) {
  auto corners = corners_of(x, y);
  size_t count = corners.size(), laps = 0;
  for (size_t at = 0; at < count; at++) {
    Point before = corners[(at + count - 1) % count], after = corners[(at + 1) % count];
    if (turn(before, corners[at], after) <= 0) return false;
    laps += corners[at] < before && corners[at] < after;
  }
  return laps == 1;
}

// A line sweeps from left to right. Two sides that meet are neighbours on it just before they do.
template <class X, class Y>
bool is_polygon(const X& x, const Y& y) {
  const auto corners = corners_of(x, y);
  size_t count = corners.size();
  std::vector<size_t> by_place(count), crossed;
  std::iota(by_place.begin(), by_place.end(), 0);
  std::sort(by_place.begin(), by_place.end(), [&](size_t a, size_t b) { return corners[a] < corners[b]; });
  for (size_t at = 1; at < count; at++)
    if (corners[by_place[at - 1]] == corners[by_place[at]]) return false;

  auto start = [&](size_t side) { return std::min(corners[side], corners[(side + 1) % count]); };
  auto end = [&](size_t side) { return std::max(corners[side], corners[(side + 1) % count]); };
  auto meet = [&](size_t first, size_t second) {
    Point a = start(first), b = end(first), c = start(second), d = end(second);
    bool are_in_a_row = (first + 1) % count == second || (second + 1) % count == first;
    if (turn(a, b, c) == 0 && turn(a, b, d) == 0)
      return are_in_a_row ? std::max(a, c) < std::min(b, d) : std::max(a, c) <= std::min(b, d);
    return !are_in_a_row && turn(a, b, c) != turn(a, b, d) && turn(c, d, a) != turn(c, d, b);
  };
  for (size_t corner : by_place) {
    Point point = corners[corner];
    size_t before = (corner + count - 1) % count;
    if (meet(before, corner)) return false;
    auto height = [&](size_t side) { return turn(start(side), end(side), point); };
    auto is_below = [&](size_t side) { return height(side) > 0; };
    size_t below = std::partition_point(crossed.begin(), crossed.end(), is_below) - crossed.begin();
    while (below < crossed.size() && height(crossed[below]) == 0) {
      if (crossed[below] != before && crossed[below] != corner) return false;
      crossed.erase(crossed.begin() + below);
    }
    std::vector<size_t> starting;
    for (size_t side : {before, corner})
      if (start(side) == point) starting.push_back(side);
    if (starting.size() == 2 && turn(point, end(before), end(corner)) < 0) starting = {corner, before};
    crossed.insert(crossed.begin() + below, starting.begin(), starting.end());
    for (size_t at = std::max<size_t>(below, 1); at <= below + starting.size() && at < crossed.size(); at++)
      if (meet(crossed[at - 1], crossed[at])) return false;
  }
  return true;
}

template <class X, class Y>
bool is_counterclockwise(const X& x, const Y& y) {
  auto corners = corners_of(x, y);
  size_t count = corners.size(), at = std::min_element(corners.begin(), corners.end()) - corners.begin();
  return is_polygon(x, y) &&
         turn(corners[(at + count - 1) % count], corners[at], corners[(at + 1) % count]) > 0;
}
