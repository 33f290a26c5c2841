// What LeetCode puts before a solution, and what calls its method. It stands before the solution so
// that none of the solution's macros can change it.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif
#include <unistd.h>

namespace latticewalk_driver {

// Takes the standard output for the result. What the solution prints is ignored, as on LeetCode.
static FILE* take_output() {
#ifdef __wasi__
    // There is no `dup`, and the result gets a file of its own.
    return freopen("/dev/null", "w", stdout) ? fopen("/dev/result", "w") : stdout;
#else
    FILE* output = fdopen(dup(1), "w");
#ifdef _WIN32
    return freopen("NUL", "w", stdout) ? output : stdout;
#else
    return freopen("/dev/null", "w", stdout) ? output : stdout;
#endif
#endif
}
static FILE* const output = take_output();

// The arguments are numbers: a list or a string is its length and then its entries.
static long long next() {
    long long number = 0;
    return scanf("%lld", &number) == 1 ? number : 0;
}
template <class Scalar> void fill(Scalar& scalar) { scalar = static_cast<Scalar>(next()); }
inline void fill(char& letter) { next(), letter = static_cast<char>(next()); }
inline void fill(std::string& text) {
    for (long long left = next(); left > 0; left--) text += static_cast<char>(next());
}
template <class Entry> void fill(std::vector<Entry>& list) {
    list = std::vector<Entry>(next());
    for (Entry& entry : list) fill(entry);
}

inline void print(long long number, bool is_truth) {
    fputs(!is_truth ? std::to_string(number).c_str() : number ? "true" : "false", output);
    fputs("\n", output);
    fflush(output);
}

}  // namespace latticewalk_driver
