// What GCC's header of this name brings, for programs that were written against it.
#pragma once
#pragma clang system_header
#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfloat>
#include <charconv>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <deque>
#include <forward_list>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numbers>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <ranges>
#include <set>
#include <span>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <valarray>
#include <variant>
#include <vector>

namespace std {
inline namespace latticewalk {
template <class Number> constexpr Number __gcd(Number first, Number second) {
    return second == 0 ? first : latticewalk::__gcd<Number>(second, first % second);
}
// C++20 took away `cin >> row + 1`, and left only whole arrays.
template <class Pointer>
    requires is_same_v<remove_cvref_t<Pointer>, char *>
istream &operator>>(istream &stream, Pointer &&letters) {
    string word;
    stream >> word;
    strcpy(letters, word.c_str());
    return stream;
}
template <class Number> constexpr Number __lg(Number number) { return 63 - __builtin_clzll(number); }
}
}
