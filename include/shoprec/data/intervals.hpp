#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <shoprec/core/sort.hpp>

namespace shoprec {

/// The bounds that cut numbers into about ten equally filled intervals (Peska and Vojtas 2014,
/// section 3.3). Each is the greatest number of its interval; the last interval has none. Equal
/// numbers stay together, and the intervals that are left share the rest equally.
inline std::vector<double> equally_filled_bounds(std::vector<double> numbers,
                                                 std::size_t intervals = 10) {
  detail::sort_values(numbers);
  std::vector<double> bounds;
  for (auto start = numbers.begin(); intervals > 1 && start != numbers.end(); --intervals) {
    const double bound =
        start[(numbers.end() - start - 1) / static_cast<std::ptrdiff_t>(intervals)];
    if (bound == numbers.back()) {  // However many share the greatest number, the rest stay apart.
      const auto greatest = std::lower_bound(start, numbers.end(), bound);
      if (greatest != start) bounds.push_back(greatest[-1]);
      break;
    }
    start = std::upper_bound(start, numbers.end(), bound);
    bounds.push_back(bound);
  }
  return bounds;
}

/// The interval that a number falls into, from 0 to bounds.size().
inline std::size_t interval_of(std::span<const double> bounds, double number) {
  std::size_t below = 0;  // There are few bounds, and a search's branches cannot be predicted.
  for (const double bound : bounds) below += bound < number ? 1 : 0;
  return below;
}

}  // namespace shoprec
