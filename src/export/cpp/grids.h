// Properties of grids. Each cell is a number, or the code of a character.

using Cells = std::vector<Integer>;

inline Cells cells(Num value) { return {Integer(whole(value, "a cell"))}; }

inline Cells cells(Text text) {
  if (!text.is_known()) refuse("a cell", "cannot be worked out");
  std::u32string all = characters(text.bytes);
  return Cells(all.begin(), all.end());
}

inline bool is_among(const Cells& wanted, Integer cell) {
  return std::find(wanted.begin(), wanted.end(), cell) != wanted.end();
}

template <class Stored>
std::vector<Cells> grid_of(const List<Stored>& list) {
  std::vector<Cells> grid;
  if constexpr (List<Stored>::is_text) {
    for (Text row : list.values) grid.push_back(cells(row));
  } else {
    Cells all = list.units();
    for (size_t row = 0; row < list.row_starts.size(); row++)
      grid.emplace_back(all.begin() + list.row_starts[row].first, all.begin() + list.row_end(row));
  }
  return grid;
}

template <class Any>
bool is_symmetric(const Any& list) {
  auto grid = grid_of(list);
  for (size_t i = 0; i < grid.size(); i++) {
    if (grid[i].size() != grid.size()) return false;
    for (size_t j = 0; j < i; j++)
      if (grid[i][j] != grid[j][i]) return false;
  }
  return true;
}

template <class Any>
bool is_border(const Any& list, const Cells& allowed) {
  auto grid = grid_of(list);
  for (size_t i = 0; i < grid.size(); i++)
    for (size_t j = 0; j < grid[i].size(); j++) {
      bool is_outermost = i == 0 || j == 0 || i + 1 == grid.size() || j + 1 == grid[i].size();
      if (is_outermost && !is_among(allowed, grid[i][j])) return false;
    }
  return true;
}

template <class Any>
bool is_reachable(const Any& list, const Cells& starts, const Cells& ends, const Cells& walls) {
  auto grid = grid_of(list);
  std::vector<std::vector<char>> is_reached;
  std::vector<std::pair<size_t, size_t>> queue, goals;
  for (size_t i = 0; i < grid.size(); i++) {
    is_reached.emplace_back(grid[i].size());
    for (size_t j = 0; j < grid[i].size(); j++) {
      if ((is_reached[i][j] = is_among(starts, grid[i][j]))) queue.emplace_back(i, j);
      if (is_among(ends, grid[i][j])) goals.emplace_back(i, j);
    }
  }
  auto visit = [&](size_t i, size_t j) {
    if (i < grid.size() && j < grid[i].size() && !is_among(walls, grid[i][j]) &&
        !std::exchange(is_reached[i][j], true))
      queue.emplace_back(i, j);
  };
  for (size_t at = 0; at < queue.size(); at++) {
    auto [i, j] = queue[at];
    visit(i - 1, j), visit(i + 1, j), visit(i, j - 1), visit(i, j + 1);
  }
  auto is_met = [&](auto goal) { return is_reached[goal.first][goal.second]; };
  return !goals.empty() && std::all_of(goals.begin(), goals.end(), is_met);
}
