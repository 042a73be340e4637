// Properties of single values.

// These bases make the Miller-Rabin test exact for 64 bits.
inline Num is_prime(Num number) {
  if (!number.is_known() || number.top != Integer(number.top)) return Num(number.lack());
  Wide n = number.top, odd = n - 1;
  if (n < 2) return 0;
  while (odd % 2 == 0) odd /= 2;
  for (Wide base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
    if (n % base == 0) return n == base;
    Wide x = 1;
    for (Wide rest = odd; rest > 0; rest /= 2, base = base * base % n)
      if (rest % 2 == 1) x = x * base % n;
    bool passes = x == 1;
    for (Wide exponent = odd; exponent < n - 1; exponent *= 2, x = x * x % n) passes |= x == n - 1;
    if (!passes) return 0;
  }
  return 1;
}

inline Num is_balanced(Text text) {
  if (!text.is_known()) return Num(text.state);
  std::string_view openers = "([{", closers = ")]}";
  std::string due;
  for (char c : text.bytes) {
    if (size_t kind = openers.find(c); kind != openers.npos) {
      due += closers[kind];
    } else if (closers.find(c) != closers.npos) {
      if (due.empty() || due.back() != c) return 0;
      due.pop_back();
    }
  }
  return due.empty();
}
