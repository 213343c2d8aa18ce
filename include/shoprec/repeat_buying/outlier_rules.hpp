#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>

#include <shoprec/repeat_buying/repeat_buying_model.hpp>
#include <shoprec/stats/histogram.hpp>
#include <shoprec/stats/log_series.hpp>

namespace shoprec {

/// An item's partners beside the logarithmic series fitted to them.
struct FittedRow {
  Histogram histogram{};                       ///< The partners by count; no bin is empty.
  std::uint64_t partners = 0;                  ///< How many there are, the trimmed ones included.
  LogSeriesDistribution<double> distribution;  ///< Fitted to the robust mean.

  /// The partners expected with this count.
  [[nodiscard]] double expected(std::uint64_t count) const {
    return static_cast<double>(partners) * distribution.pmf(count);
  }
  /// The partners expected with this count or more.
  [[nodiscard]] double expected_tail(std::uint64_t count) const {
    return static_cast<double>(partners) * distribution.tail(count);
  }
};

/// Step 3d: `rule(row)` is the count from which partners are outliers, or no_outliers. It is
/// called from several threads at once. A count of 1 is no outlier, whatever the rule says.
template <class Rule>
concept OutlierRule = requires(const Rule& rule, const FittedRow& row) {
  { rule(row) } -> std::convertible_to<std::uint32_t>;
};

/// Any OutlierRule.
using AnyOutlierRule = std::function<std::uint32_t(const FittedRow&)>;
static_assert(OutlierRule<AnyOutlierRule>);

namespace detail {

/// Whether `observed` exceeds the expected tail. That lies between its first term and a geometric
/// series, which settles most cases without summing it.
inline bool exceeds_tail(const FittedRow& row, std::uint64_t count, double observed) {
  const double first = row.expected(count);
  if (observed <= first) return false;
  return observed * (1 - row.distribution.q()) > first || observed > row.expected_tail(count);
}

}  // namespace detail

/// The count from which one of the slides' rules finds outliers, or no_outliers. The frequency
/// and mixed rules step over counts that no partner has.
inline std::uint32_t outlier_cut(const FittedRow& row, OutlierRuleKind rule) {
  std::uint32_t cut = no_outliers;
  double above = 0;
  for (std::size_t left = row.histogram.size(); left > 0; --left) {
    const auto [count, frequency] = row.histogram[left - 1];
    if (count < 2) break;
    bool outlier = false;
    if (rule == OutlierRuleKind::tail) {
      // Among the empty counts above this one, the lowest expects the longest tail.
      outlier = (above == 0 || detail::exceeds_tail(row, count + std::uint64_t{1}, above)) &&
                detail::exceeds_tail(row, count, above + frequency);
    } else if (rule == OutlierRuleKind::frequency) {
      outlier = frequency > row.expected(count);
    } else {
      outlier = detail::exceeds_tail(row, count, frequency);
    }
    if (!outlier) break;
    cut = count;
    above += frequency;
  }
  return cut;
}

}  // namespace shoprec
