/* Comes before every source: what GCC has and Clang lacks. It includes nothing, so that it takes no name from the user. */
#pragma once
#pragma clang system_header

/* What `size_t` and its kin are replaced with. */
typedef unsigned long long latticewalk_unsigned;
typedef long long latticewalk_signed;

#define LONG_LONG_MAX __LONG_LONG_MAX__
#define LONG_LONG_MIN (-__LONG_LONG_MAX__ - 1LL)
#define ULONG_LONG_MAX (~0ULL)

#ifdef __cplusplus
extern "C" char *gets(char *);
/* Is put around `size()`, `find()` and `npos`. What is no size passes through. */
constexpr latticewalk_unsigned latticewalk_size(unsigned long size) { return size == ~0ul ? ~0ull : size; }
template <class Other> constexpr Other latticewalk_size(Other &&other) { return static_cast<Other &&>(other); }

namespace std {
using ::latticewalk_signed;
using ::latticewalk_unsigned;
}
#endif
