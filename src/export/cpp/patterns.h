// Regular expressions. All the places that a part can end at are followed together, so a long
// text needs neither a deep stack nor backtracking, as it would with <regex>.

struct Pattern {
  enum Kind { one_of, sequence, choice, repeated, text_start, text_end } kind;
  std::vector<Pattern> parts = {};
  Letters letters = {};
  size_t fewest = 0, most = 0;

  using Places = std::vector<size_t>;

  Places ends(const std::u32string& text, Places starts) const {
    Places found;
    switch (kind) {
      case one_of:
        for (size_t at : starts)
          if (at < text.size() && letters.has(text[at])) found.push_back(at + 1);
        return found;
      case sequence:
        for (auto& part : parts) starts = part.ends(text, std::move(starts));
        return starts;
      case choice:
        for (auto& part : parts)
          for (size_t at : part.ends(text, starts)) found.push_back(at);
        std::sort(found.begin(), found.end());
        found.erase(std::unique(found.begin(), found.end()), found.end());
        return found;
      case repeated: {
        std::set<size_t> reached;
        for (size_t times = 0; !starts.empty() && times <= most; times++) {
          auto is_old = [&](size_t at) { return times >= fewest && !reached.insert(at).second; };
          starts.erase(std::remove_if(starts.begin(), starts.end(), is_old), starts.end());
          starts = parts[0].ends(text, std::move(starts));
        }
        return Places(reached.begin(), reached.end());
      }
      default:
        for (size_t at : starts)
          if (at == (kind == text_start ? 0 : text.size())) found.push_back(at);
        return found;
    }
  }

  bool matches(std::string_view bytes) const {
    std::u32string text = characters(bytes);
    Places found = ends(text, {0});
    return !found.empty() && found.back() == text.size();
  }
};

inline Pattern one_of(Letters letters) { return {Pattern::one_of, {}, letters}; }
inline Pattern sequence(std::vector<Pattern> parts) { return {Pattern::sequence, parts}; }
inline Pattern choice(std::vector<Pattern> parts) { return {Pattern::choice, parts}; }
inline Pattern repeated(Pattern part, size_t fewest, size_t most = size_t(-1)) {
  return {Pattern::repeated, {part}, {}, fewest, most};
}
