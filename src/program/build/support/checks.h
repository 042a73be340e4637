// Included first in a sanitized C++ build. The library's debug mode would read a whole range at
// each binary search and heap operation, which no large test could wait for.
#if defined(_GLIBCXX_DEBUG) && __has_include(<debug/debug.h>)
#include <bits/c++config.h>
#include <debug/debug.h>
#undef __glibcxx_requires_heap
#undef __glibcxx_requires_heap_pred
#undef __glibcxx_requires_partitioned_lower
#undef __glibcxx_requires_partitioned_lower_pred
#undef __glibcxx_requires_partitioned_upper
#undef __glibcxx_requires_partitioned_upper_pred
#define __glibcxx_requires_heap(...)
#define __glibcxx_requires_heap_pred(...)
#define __glibcxx_requires_partitioned_lower(...)
#define __glibcxx_requires_partitioned_lower_pred(...)
#define __glibcxx_requires_partitioned_upper(...)
#define __glibcxx_requires_partitioned_upper_pred(...)
#endif
