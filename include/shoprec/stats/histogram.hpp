#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include <shoprec/core/error.hpp>

namespace shoprec {

/// How often one count was observed: r and f(r) in Geyer-Schulz et al. 2001.
struct HistogramBin {
  std::uint32_t count = 0;      ///< The value observed, such as the baskets that two items share.
  std::uint32_t frequency = 0;  ///< How often, such as the number of partners with that count.

  /// Whether both are the same.
  friend bool operator==(const HistogramBin&, const HistogramBin&) = default;
};

/// Borrowed bins in ascending order of their counts. Empty bins may be left out.
using Histogram = std::span<const HistogramBin>;

/// The number of observations with a count of `from` or more.
inline std::uint64_t observations(Histogram histogram, std::uint64_t from = 0) {
  std::uint64_t sum = 0;
  for (const HistogramBin& bin : histogram) sum += bin.count >= from ? bin.frequency : 0;
  return sum;
}

namespace detail {

inline void check_histogram(Histogram histogram, std::uint64_t least_count) {
  std::uint64_t least = least_count;
  for (const HistogramBin& bin : histogram) {
    require(bin.count >= least, "a histogram's counts must ascend from ", least_count, ", but ",
            bin.count, " stands where ", least, " or more is due");
    least = bin.count + std::uint64_t{1};
  }
}

inline void check_trim(double trim) {
  require(trim >= 0 && trim < 1, "trim must be at least 0 and below 1, not ", trim);
}

}  // namespace detail

/// The mean without the highest observations, of which the share `trim`, rounded down, is left
/// out. An empty histogram has none.
inline std::optional<double> robust_mean(Histogram histogram, double trim) {
  detail::check_histogram(histogram, 0);
  detail::check_trim(trim);
  const std::uint64_t all = observations(histogram);
  if (all == 0) return std::nullopt;
  constexpr double slack = 1 + 1e-14;  // 0.29 * 100 must not round down to 28.
  const auto dropped = static_cast<std::uint64_t>(trim * static_cast<double>(all) * slack);
  const std::uint64_t kept = all - std::min(dropped, all - 1);
  std::uint64_t left = kept;
  double sum = 0;
  for (const HistogramBin& bin : histogram) {
    const std::uint64_t taken = std::min<std::uint64_t>(left, bin.frequency);
    sum += static_cast<double>(taken) * bin.count;
    left -= taken;
  }
  return sum / static_cast<double>(kept);
}

}  // namespace shoprec
