// What LeetCode's library has of C++23, and that of GCC 12 lacks.
#if defined(__cpp_lib_ranges) && !defined(__cpp_lib_ranges_iota)
namespace std::ranges {
inline constexpr auto iota = [](auto&& range, auto value) {
    for (auto& element : range) element = value++;
};
}
#endif
#if defined(__cpp_lib_ranges) && !defined(__cpp_lib_ranges_contains)
namespace std::ranges {
inline constexpr auto contains = [](auto&& range, const auto& value) {
    return ranges::find(range, value) != ranges::end(range);
};
}
#endif
