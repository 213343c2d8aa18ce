#pragma once

#include <concepts>
#include <cstdint>

namespace shoprec {

/// A distribution on the whole numbers from `min()` up: `pmf(r)` is P(X = r), and `tail(r)` is
/// P(X >= r).
template <class D>
concept DiscreteDistribution = requires(const D& distribution, std::uint64_t r) {
  { distribution.min() } -> std::convertible_to<std::uint64_t>;
  { distribution.pmf(r) } -> std::convertible_to<double>;
  { distribution.tail(r) } -> std::convertible_to<double>;
};

namespace detail {

/// Where searches and draws stop; twice this still fits 64 bits.
inline constexpr std::uint64_t greatest_value = std::uint64_t{1} << 62U;

/// The least value from `from` on at which `holds` has turned true, or greatest_value. Takes time
/// in the logarithm of the distance.
template <class Holds>
std::uint64_t first_value(std::uint64_t from, const Holds& holds) {
  std::uint64_t high = from;
  for (std::uint64_t step = 1; !holds(high); step *= 2) {
    if (high >= greatest_value) return greatest_value;
    from = high + 1;
    high = step < greatest_value - high ? high + step : greatest_value;
  }
  while (from < high) {
    const std::uint64_t middle = from + ((high - from) / 2);
    if (holds(middle)) {
      high = middle;
    } else {
      from = middle + 1;
    }
  }
  return high;
}

}  // namespace detail
}  // namespace shoprec
