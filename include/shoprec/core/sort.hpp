#pragma once

#include <algorithm>
#include <cstdint>

/// Each type of iterator and of comparison is another std::sort for the host to compile, so the
/// library shares a few.
namespace shoprec::detail {

template <class Value>
[[gnu::noinline]] void sort_between(Value* begin, Value* end) {
  std::sort(begin, end);
}

/// Sorts a vector or a span, least first.
template <class Values>
void sort_values(Values& values) {
  sort_between(values.data(), values.data() + values.size());
}

/// Orders by time, and equal times by two numbers, in which the caller packs what it sorts.
struct TimedKey {
  double time = 0;
  std::uint64_t major = 0;
  std::uint64_t minor = 0;

  friend bool operator<(const TimedKey& a, const TimedKey& b) {
    if (a.time != b.time) return a.time < b.time;
    return a.major != b.major ? a.major < b.major : a.minor < b.minor;
  }
};

}  // namespace shoprec::detail
