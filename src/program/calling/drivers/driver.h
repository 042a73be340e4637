// Calls a C++ function. The protocol is described in program/calling/function.rs.
// It includes few headers, since their names could clash with the solution's globals.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace caseforge {

// The C library's `fcntl`, without its header, which also declares `open`. Command 0 duplicates.
#define CASEFORGE_QUOTED(word) #word
#define CASEFORGE_SYMBOL(prefix, name) CASEFORGE_QUOTED(prefix) name
#ifdef _WIN32
// Windows has neither that nor /dev/stderr, and buffers no stream by lines.
int duplicate(int file) __asm__(CASEFORGE_SYMBOL(__USER_LABEL_PREFIX__, "_dup"));
int duplicate_as(int file, int copy) __asm__(CASEFORGE_SYMBOL(__USER_LABEL_PREFIX__, "_dup2"));
inline int getchar_unlocked() { return std::getchar(); }
inline int putc_unlocked(int c, std::FILE* file) { return std::fputc(c, file); }

static std::FILE* const results = [] {
    std::FILE* original = _fdopen(duplicate(1), "w");
    if (!original || duplicate_as(2, 1) != 0) std::abort();
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    return original;
}();
#else
int control(int file, int command, ...) __asm__(CASEFORGE_SYMBOL(__USER_LABEL_PREFIX__, "fcntl"));

// This is set before the solution's own globals, which may print.
static std::FILE* const results = [] {
    std::FILE* original = fdopen(control(1, 0, 3), "w");
    if (!original || !std::freopen("/dev/stderr", "a", stdout)) std::abort();
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    return original;
}();
#endif

// For program/calling/portable.rs. A macro with parameters would put a lambda's errors on one line.
#ifdef __cpp_explicit_this_parameter
#define CASEFORGE_THIS this
#define CASEFORGE_RECURSIVE
#else
#define CASEFORGE_THIS
#define CASEFORGE_RECURSIVE ::caseforge::recursive
#endif

// Gives a lambda itself as its first argument. The lambda gets another type than its first caller
// has, so that its result's type can be deduced from a `return` before the recursion.
template <class Lambda> struct Recursive {
    Lambda lambda;

    template <class... Arguments> decltype(auto) operator()(Arguments&&... arguments) const {
        const Recursive<const Lambda&> self{lambda};
        return lambda(self, static_cast<Arguments&&>(arguments)...);
    }
};

template <class Lambda> struct Recursive<const Lambda&> {
    const Lambda& lambda;

    template <class... Arguments> decltype(auto) operator()(Arguments&&... arguments) const {
        return lambda(*this, static_cast<Arguments&&>(arguments)...);
    }
};

template <class Lambda> Recursive<Lambda> recursive(Lambda lambda) { return {lambda}; }

inline std::size_t extent(std::size_t whole, std::size_t element) { return element ? whole / element : 0; }

template <class T> constexpr bool is_vector = false;
template <class T> constexpr bool is_vector<std::vector<T>> = true;
template <class T, class = void> constexpr bool is_linked = false;
template <class T> constexpr bool is_linked<T*, std::void_t<decltype(&T::next)>> = true;
template <class T, class = void> constexpr bool is_tree = false;
template <class T> constexpr bool is_tree<T*, std::void_t<decltype(&T::left)>> = true;

[[noreturn]] inline void fail(const char* cause) {
    std::fputs(cause, stderr);
    std::exit(1);
}

struct Reader {
    int next = ' ';

    int take() {
        int taken = next;
        next = getchar_unlocked();
        return taken;
    }

    bool takes(char wanted) {
        while (next == ' ' || next == '\n' || next == ',') take();
        return next == wanted && take();
    }

    [[noreturn]] static void misfit() {
        fail("an argument does not fit its parameter; check `call` in problem.toml\n");
    }

    // Text without its quotes, or a number or a word as it is spelt.
    std::string token() {
        std::string text;
        if (!takes('"')) {
            while (next > ' ' && next != ',' && next != '[' && next != ']') text += char(take());
            if (text.empty()) misfit();
            return text;
        }
        for (int c; (c = take()) != '"' && c != EOF; text += char(c)) {
            if (c != '\\') continue;
            if ((c = take()) == 'u') {
                char digits[5] = {char(take()), char(take()), char(take()), char(take()), 0};
                c = int(std::strtol(digits, nullptr, 16));
            } else {
                c = c == 't' ? '\t' : c == 'r' ? '\r' : c == 'b' ? '\b' : c == 'f' ? '\f' : c;
            }
        }
        return text;
    }

    template <class T> T read() {
        if constexpr (is_vector<T>) {
            T list;
            if (!takes('[')) misfit();
            while (!takes(']')) list.push_back(read<typename T::value_type>());
            return list;
        } else if constexpr (is_tree<T>) {
            T root = nullptr;
            std::vector<T*> places = {&root};
            if (!takes('[')) misfit();
            for (std::size_t at = 0; !takes(']'); at++) {
                std::string value = token();
                if (value == "null") continue;
                T node = *places.at(at) = new std::remove_pointer_t<T>(std::atoi(value.c_str()));
                places.insert(places.end(), {&node->left, &node->right});
            }
            return root;
        } else if constexpr (is_linked<T>) {
            T head = nullptr;
            if (!takes('[')) misfit();
            for (T* end = &head; !takes(']'); end = &(*end)->next) {
                *end = new std::remove_pointer_t<T>(read<int>());
            }
            return head;
        } else if constexpr (std::is_same_v<T, std::string>) {
            return token();
        } else if constexpr (std::is_same_v<T, char>) {
            return token()[0];
        } else if constexpr (std::is_floating_point_v<T>) {
            return T(std::strtold(token().c_str(), nullptr));
        } else {
            static_assert(std::is_integral_v<T>, "caseforge cannot make an argument of this type");
            std::string text = token();
            return text == "true" ? T(1) : T(std::strtoll(text.c_str(), nullptr, 10));
        }
    }
};

template <class T> void show(const T& value) {
    const char* separator = "";
    auto separate = [&] { std::fputs(separator, results), separator = ","; };
    if constexpr (is_vector<T> || is_tree<T> || is_linked<T>) {
        std::fputc('[', results);
        if constexpr (is_vector<T>) {
            for (const typename T::value_type& item : value) separate(), show(item);
        } else if constexpr (is_tree<T>) {
            std::vector<T> nodes = {value};
            for (std::size_t at = 0; at < nodes.size(); at++) {
                if (T node = nodes[at]) nodes.insert(nodes.end(), {node->left, node->right});
            }
            while (!nodes.empty() && !nodes.back()) nodes.pop_back();
            for (T node : nodes) separate(), node ? show(node->val) : void(std::fputs("null", results));
        } else {
            std::size_t count = 0;
            for (T node = value, mark = nullptr; node; node = node->next, count++) {
                if (node == mark) fail("the linked list of the result has a cycle\n");
                if ((count & (count + 1)) == 0) mark = node;
                separate(), show(node->val);
            }
        }
        std::fputc(']', results);
    } else if constexpr (std::is_same_v<T, char>) {
        show(std::string(1, value));
    } else if constexpr (std::is_convertible_v<T, std::string>) {
        std::fputc('"', results);
        for (unsigned char c : std::string(value)) {
            if (c == '"' || c == '\\') std::fputc('\\', results);
            c < ' ' ? std::fprintf(results, "\\u%04x", c) : putc_unlocked(c, results);
        }
        std::fputc('"', results);
    } else if constexpr (std::is_same_v<T, bool>) {
        std::fputs(value ? "true" : "false", results);
    } else if constexpr (std::is_floating_point_v<T>) {
        // A whole number keeps all its digits.
        bool is_whole = value > -9e18 && value < 9e18 && value == T(static_cast<long long>(value));
        std::fprintf(results, is_whole ? "%.0Lf" : "%.15Lg", static_cast<long double>(value));
    } else {
        std::fputs(std::to_string(value).c_str(), results);
    }
}

// The result of a function that returns nothing is its first list, as it was left.
template <class T, class... Rest> void show_changed(const T& first, const Rest&... rest) {
    if constexpr (is_vector<T> || std::is_pointer_v<T> || sizeof...(Rest) == 0) {
        show(first);
    } else {
        show_changed(rest...);
    }
}

template <class Signature> struct Driver;

template <class... Parameters> struct Driver<void(Parameters...)> {
    template <class Function> static void run(Function function) {
        std::clock_t own = -std::clock();
        [[maybe_unused]] Reader reader;
        // Braces read the arguments from left to right.
        std::tuple<std::decay_t<Parameters>...> arguments{reader.read<std::decay_t<Parameters>>()...};
        own += std::clock();
        if constexpr (std::is_void_v<decltype(std::apply(function, arguments))>) {
            std::apply(function, arguments);
            own -= std::clock();
            std::apply([](const auto&... all) { show_changed(all...); }, arguments);
        } else {
            auto result = std::apply(function, arguments);
            own -= std::clock();
            show(result);
        }
        std::fputc('\n', results);
        std::fflush(nullptr);
        own += std::clock();
        std::fprintf(stderr, "caseforge-driver %.0f\n", 1e6 * double(own) / CLOCKS_PER_SEC);
        std::exit(0);
    }
};

template <class Result, class Class, class... Parameters>
struct Driver<Result (Class::*)(Parameters...)> : Driver<void(Parameters...)> {};
template <class Result, class Class, class... Parameters>
struct Driver<Result (Class::*)(Parameters...) const> : Driver<void(Parameters...)> {};
template <class Result, class... Parameters>
struct Driver<Result (*)(Parameters...)> : Driver<void(Parameters...)> {};

}  // namespace caseforge
