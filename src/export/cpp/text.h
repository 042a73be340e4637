// Text is UTF-8, and is counted in characters.

constexpr char32_t NO_CHARACTER = 0xFFFFFFFF;

// The first character and its number of bytes.
inline std::pair<char32_t, size_t> first_character(std::string_view bytes) {
  if (bytes.empty()) return {NO_CHARACTER, 1};
  unsigned char lead = bytes[0];
  if (lead < 0x80) return {lead, 1};
  size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || bytes.size() < size) return {NO_CHARACTER, 1};
  char32_t code = lead & (0x7F >> size);
  for (char next : bytes.substr(1, size - 1)) {
    if ((next & 0xC0) != 0x80) return {NO_CHARACTER, 1};
    code = code << 6 | (next & 0x3F);
  }
  char32_t least = size == 4 ? 0x10000 : size == 3 ? 0x800 : 0x80;
  bool is_valid = code >= least && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  return {is_valid ? code : NO_CHARACTER, is_valid ? size : 1};
}

inline std::u32string characters(std::string_view bytes) {
  std::u32string all;
  while (!bytes.empty()) {
    auto [code, size] = first_character(bytes);
    all += code;
    bytes.remove_prefix(size);
  }
  return all;
}

inline Num length(Text text) {
  if (!text.is_known()) return Num(text.state);
  auto starts = [](char byte) { return (byte & 0xC0) != 0x80; };
  return std::count_if(text.bytes.begin(), text.bytes.end(), starts);
}

inline Num code(Text text) {
  if (!text.is_known()) return Num(text.state);
  return text.bytes.empty() ? Num(State::skipped) : Num(first_character(text.bytes).first);
}

inline Num occurrences(Text text, Text part) {
  if (!text.is_known() || !part.is_known()) return order(text, part);
  Wide count = 0;
  for (size_t at = 0; !part.bytes.empty(); at += part.bytes.size(), count++)
    if ((at = text.bytes.find(part.bytes, at)) == text.bytes.npos) break;
  return count;
}

enum class Encoding { ascii, any };

// A character, counted from 1.
inline Text letter(Text text, Num index, State if_missing, Encoding encoding) {
  if (!text.is_known()) return text;
  if (!index.is_known()) return Text(index.lack());
  if (index.top < 1 || index.top > Wide(text.bytes.size())) return Text(if_missing);
  if (encoding == Encoding::ascii) return text.bytes.substr(size_t(index.top) - 1, 1);
  for (Wide at = 1; at < index.top && !text.bytes.empty(); at++)
    text.bytes.remove_prefix(first_character(text.bytes).second);
  if (text.bytes.empty()) return Text(if_missing);
  return text.bytes.substr(0, first_character(text.bytes).second);
}

using Ranges = std::vector<std::pair<char32_t, char32_t>>;

// A class of characters.
struct Letters {
  Ranges ranges;

  bool has(char32_t c) const {
    auto holds = [c](auto range) { return range.first <= c && c <= range.second; };
    return std::any_of(ranges.begin(), ranges.end(), holds);
  }
  bool matches(std::string_view bytes) const {
    while (!bytes.empty()) {
      auto [code, size] = first_character(bytes);
      if (!has(code)) return false;
      bytes.remove_prefix(size);
    }
    return true;
  }
};

struct Words {
  std::vector<Text> words;

  bool matches(std::string_view bytes) const {
    return std::any_of(words.begin(), words.end(), [&](Text word) { return word.bytes == bytes; });
  }
};
