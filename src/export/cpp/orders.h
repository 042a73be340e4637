// Properties of order and repetition.

using Columns = std::vector<std::vector<Integer>>;

// The rows, sorted by the first column, then by the second, and so on.
inline std::vector<size_t> sorted_rows(const Columns& columns) {
  std::vector<size_t> rows(columns[0].size());
  std::iota(rows.begin(), rows.end(), 0);
  std::sort(rows.begin(), rows.end(), [&](size_t a, size_t b) {
    for (auto& column : columns)
      if (column[a] != column[b]) return column[a] < column[b];
    return false;
  });
  return rows;
}

inline bool agree(const Columns& columns, size_t count, size_t a, size_t b) {
  auto is_same = [&](auto& column) { return column[a] == column[b]; };
  return std::all_of(columns.begin(), columns.begin() + count, is_same);
}

template <class... Lists>
bool is_distinct(Lists&... lists) {
  Columns columns{lists.keys()...};
  auto rows = sorted_rows(columns);
  auto repeats = [&](size_t a, size_t b) { return agree(columns, columns.size(), a, b); };
  return std::adjacent_find(rows.begin(), rows.end(), repeats) == rows.end();
}

// Whether each value compares with the next as one of `least..most` of -1, 0 and 1.
template <class Stored>
bool steps_within(const List<Stored>& list, int least, int most) {
  using Value = typename List<Stored>::Value;
  auto strays = [&](Value a, Value b) { return !Range{least, most}.has(order(a, b).top); };
  return std::adjacent_find(list.values.begin(), list.values.end(), strays) == list.values.end();
}

template <class Any> bool is_sorted(const Any& list) { return steps_within(list, -1, 0); }
template <class Any> bool is_increasing(const Any& list) { return steps_within(list, -1, -1); }
template <class Any> bool is_nonincreasing(const Any& list) { return steps_within(list, 0, 1); }
template <class Any> bool is_decreasing(const Any& list) { return steps_within(list, 1, 1); }

template <class Stored>
bool is_permutation(List<Stored>& list, List<Stored>& other) {
  using Value = typename List<Stored>::Value;
  auto &own = list.sorted_values(), &wanted = other.sorted_values();
  auto is_same = [](Value a, Value b) { return order(a, b).top == 0; };
  return std::equal(own.begin(), own.end(), wanted.begin(), wanted.end(), is_same);
}

inline bool is_covers(Integers& list, Num first, Num last, Num how_often = 1) {
  Wide wanted = whole(first, "a value"), times = whole(how_often, "a count"), count = 0;
  if (times <= 0) return true;
  for (Integer value : list.sorted_values())
    if (value == wanted && ++count == times) wanted++, count = 0;
  return wanted > whole(last, "a value");
}

inline bool is_covers(Integers& list, Num first, Num last, Num fewest, Num most) {
  Wide low = whole(first, "a value"), high = whole(last, "a value");
  Wide times = whole(most, "a count"), count = 0, previous = 0;
  for (Integer value : list.sorted_values()) {
    count = value == previous ? count + 1 : 1;
    previous = value;
    if (low <= value && value <= high && count > times) return false;
  }
  return (times >= 0 || high < low) && is_covers(list, first, last, fewest);
}

template <class Stored>
bool is_variety(List<Stored>& list, Num fewest, Num most) {
  std::vector<Integer> keys = list.keys();
  std::sort(keys.begin(), keys.end());
  Wide count = std::unique(keys.begin(), keys.end()) - keys.begin();
  return whole(fewest, "a count") <= count && count <= whole(most, "a count");
}

template <class... Keys>
bool are_apart(int least_gap, Integers& starts, Integers& ends, Keys&... keys) {
  Columns columns{keys.keys()..., starts.values, ends.values};
  auto rows = sorted_rows(columns);
  for (size_t at = 0; at < rows.size(); at++) {
    if (starts.values[rows[at]] > ends.values[rows[at]]) return false;
    if (at > 0 && agree(columns, sizeof...(keys), rows[at - 1], rows[at]) &&
        Wide(starts.values[rows[at]]) - ends.values[rows[at - 1]] < least_gap)
      return false;
  }
  return true;
}

template <class... Lists> bool is_disjoint(Lists&... lists) { return are_apart(1, lists...); }
template <class... Lists> bool is_nonoverlapping(Lists&... lists) { return are_apart(0, lists...); }
