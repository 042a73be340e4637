#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// Exact arithmetic. Nothing wraps or rounds; a result that does not exist says why.

__extension__ typedef __int128 Wide;
using Integer = long long;

[[noreturn]] void refuse(std::string_view what, std::string_view why);

enum class State {
  known,
  skipped,  // It depends on a neighbour that does not exist, so no rule applies.
  huge,     // It is past 128 bits, and only its sign is known.
  broken,
};

// A fraction with a positive denominator. A condition is 1 or 0.
struct Num {
  Wide top = 0, bottom = 1;
  State state = State::known;

  Num(Wide top = 0, Wide bottom = 1) : top(top), bottom(bottom) {}
  explicit Num(State state, int sign = 0) : top(sign), state(state) {}
  bool is_known() const { return state == State::known; }
  bool has_sign() const { return is_known() || state == State::huge; }
  int sign() const { return (top > 0) - (top < 0); }
  // What becomes of a result that needed this one's value.
  State lack() const { return state == State::skipped ? state : State::broken; }
};

inline Num lacking(Num a, Num b) { return Num(a.is_known() ? b.lack() : a.lack()); }

inline Wide floor_div(Wide a, Wide b) {
  return b == 1 ? a : a / b - (a % b != 0 && (a < 0) != (b < 0));
}

inline Wide common_divisor(Wide a, Wide b) {
  while (b != 0) a = std::exchange(b, a % b);
  return a < 0 ? -a : a;
}

constexpr Wide ten_to(int power) { return power == 0 ? 1 : 10 * ten_to(power - 1); }

// Reads "-12", "0.25" or "1/3".
inline Num exact(std::string_view written) {
  if (size_t slash = written.find('/'); slash != written.npos)
    return {exact(written.substr(0, slash)).top, exact(written.substr(slash + 1)).top};
  Wide top = 0, sign = written[0] == '-' ? -1 : 1;
  for (char c : written)
    if (c >= '0') top = top * 10 + sign * (c - '0');
  size_t point = written.find('.');
  return {top, point == written.npos ? 1 : ten_to(int(written.size() - point - 1))};
}

inline Num rounded_down(Num a) { return a.is_known() ? floor_div(a.top, a.bottom) : a; }

inline Num operator-(Num a) {
  return __builtin_sub_overflow(0, a.top, &a.top) ? Num(State::huge, 1) : a;
}

inline Num operator+(Num a, Num b) {
  if (!a.has_sign() || !b.has_sign()) return lacking(a, b);
  if (!a.is_known() || !b.is_known()) {
    if (a.is_known()) std::swap(a, b);
    bool may_cancel = a.sign() == -b.sign() && (!b.is_known() || b.top / ten_to(37) != 0);
    return may_cancel ? Num(State::broken) : a;
  }
  Wide left, right, bottom;
  if (a.bottom == b.bottom)
    return __builtin_add_overflow(a.top, b.top, &left) ? Num(State::huge, a.sign())
                                                       : Num(left, a.bottom);
  Wide shared = common_divisor(a.bottom, b.bottom);
  bool overflows = __builtin_mul_overflow(a.top, b.bottom / shared, &left) ||
                   __builtin_mul_overflow(b.top, a.bottom / shared, &right) ||
                   __builtin_mul_overflow(a.bottom, b.bottom / shared, &bottom) ||
                   __builtin_add_overflow(left, right, &left);
  return overflows ? Num(State::broken) : Num(left, bottom);
}

inline Num operator-(Num a, Num b) { return a + -b; }

inline Num operator*(Num a, Num b) {
  if (!a.has_sign() || !b.has_sign()) return lacking(a, b);
  if (a.top == 0 || b.top == 0) return 0;
  Wide top, bottom;
  if (a.bottom == 1 && b.bottom == 1) {
    bool fits = a.is_known() && b.is_known() && !__builtin_mul_overflow(a.top, b.top, &top);
    return fits ? Num(top) : Num(State::huge, a.sign() * b.sign());
  }
  if (!a.is_known() || !b.is_known()) return Num(State::broken);
  Wide first = common_divisor(a.top, b.bottom), second = common_divisor(b.top, a.bottom);
  bool overflows = __builtin_mul_overflow(a.top / first, b.top / second, &top) ||
                   __builtin_mul_overflow(a.bottom / second, b.bottom / first, &bottom);
  return overflows ? Num(State::broken) : Num(top, bottom);
}

inline Num absolute(Num a) { return a.top < 0 ? -a : a; }

inline Num operator/(Num a, Num b) {
  if (!a.is_known() || !b.is_known() || b.top == 0) return lacking(a, b);
  return a * Num(b.bottom * b.sign(), absolute(b).top);
}

inline Num quotient(Num a, Num b) {
  if (!a.is_known() || !b.is_known() || b.top == 0) return lacking(a, b);
  return b.top == -1 ? -a : floor_div(a.top, b.top);
}

// It has the sign of the divisor.
inline Num operator%(Num a, Num b) { return a - quotient(a, b) * b; }

inline Num power(Num base, Num exponent) {
  if (!base.has_sign() || !exponent.is_known()) return lacking(base, exponent);
  if (exponent.top < 0) base = Num(1) / base;
  Num result = 1;
  for (Wide rest = absolute(rounded_down(exponent)).top; rest > 0; rest /= 2, base = base * base)
    if (rest % 2 == 1) result = result * base;
  return result;
}

inline Num gcd_of(Num a, Num b) {
  return a.is_known() && b.is_known() ? common_divisor(a.top, b.top) : lacking(a, b);
}

inline Num xor_of(Num a, Num b) {
  return a.is_known() && b.is_known() ? a.top ^ b.top : lacking(a, b);
}

// By continued fractions, since cross-multiplying could overflow.
inline int compare_fractions(Num a, Num b) {
  Wide left = floor_div(a.top, a.bottom), right = floor_div(b.top, b.bottom);
  if (left != right) return left < right ? -1 : 1;
  auto rest = [](Num x) { return x.top % x.bottom + (x.top % x.bottom < 0 ? x.bottom : 0); };
  if (rest(a) == 0 || rest(b) == 0) return (rest(a) > 0) - (rest(b) > 0);
  return compare_fractions({b.bottom, rest(b)}, {a.bottom, rest(a)});
}

// -1, 0 or 1.
inline Num order(Num a, Num b) {
  if (a.is_known() && b.is_known())
    return a.bottom == b.bottom ? (a.top > b.top) - (a.top < b.top) : compare_fractions(a, b);
  if (!a.has_sign() || !b.has_sign()) return lacking(a, b);
  int left = a.is_known() ? 0 : a.sign(), right = b.is_known() ? 0 : b.sign();
  return left == right ? Num(State::broken) : Num(left < right ? -1 : 1);
}

inline Num lesser(Num a, Num b) {
  Num side = order(a, b);
  return !side.is_known() ? side : side.top <= 0 ? a : b;
}

inline Num greater(Num a, Num b) { return -lesser(-a, -b); }

struct Text {
  std::string_view bytes;
  State state = State::known;

  Text(std::string_view bytes = {}) : bytes(bytes) {}
  explicit Text(State state) : state(state) {}
  bool is_known() const { return state == State::known; }
};

inline Text operator""_text(const char* bytes, size_t size) { return {{bytes, size}}; }

inline Num order(Text a, Text b) {
  if (!a.is_known() || !b.is_known()) return Num(a.is_known() ? b.state : a.state);
  int side = a.bytes.compare(b.bytes);
  return (side > 0) - (side < 0);
}

#define COMPARISON(sign, Type)                          \
  inline Num operator sign(Type a, Type b) {            \
    Num side = order(a, b);                             \
    return side.is_known() ? Num(side.top sign 0) : side; \
  }
#define COMPARISONS(Type) \
  COMPARISON(<, Type) COMPARISON(<=, Type) COMPARISON(==, Type) \
  COMPARISON(!=, Type) COMPARISON(>=, Type) COMPARISON(>, Type)
COMPARISONS(Num)
COMPARISONS(Text)

inline Num operator!(Num a) { return a.is_known() ? Num(a.top == 0) : Num(a.lack()); }

// The right side counts only if the left does not decide, so the left can guard it.
inline Num operator||(Num a, Num b) {
  if (a.is_known()) return a.top != 0 ? 1 : !!b;
  if (a.lack() == State::broken) return Num(State::broken);
  return b.is_known() && b.top == 0 ? a : !!b;
}

inline Num operator&&(Num a, Num b) { return !(!a || !b); }

inline Wide whole(Num a, std::string_view what) {
  if (!a.is_known()) refuse(what, "cannot be worked out");
  return floor_div(a.top, a.bottom);
}

inline void require(Num condition, std::string_view rule) {
  if (condition.state != State::skipped && whole(condition, rule) == 0)
    refuse(rule, "does not hold");
}

// An entry of a table, counted from 1.
template <class Value>
Value entry(std::initializer_list<Value> entries, Num number) {
  if (!number.is_known()) return Value(number.lack());
  bool exists = number.top >= 1 && number.top <= Wide(entries.size());
  return exists ? entries.begin()[size_t(number.top) - 1] : Value(State::broken);
}

// Whole units of 10^-decimals, ends included.
struct Range {
  static constexpr Wide ANY = ten_to(38);
  Wide low = -ANY, high = ANY;
  bool has(Wide units) const { return low <= units && units <= high; }
};

inline Range between(Num low, Num high, int decimals = 0) {
  if (decimals > 0) low = low * ten_to(decimals), high = high * ten_to(decimals);
  return {-whole(-low, "a lower bound"), whole(high, "an upper bound")};
}
