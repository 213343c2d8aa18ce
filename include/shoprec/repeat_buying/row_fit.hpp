#pragma once

#include <cstdint>
#include <optional>

#include <shoprec/core/error.hpp>
#include <shoprec/repeat_buying/outlier_rules.hpp>
#include <shoprec/repeat_buying/repeat_buying_model.hpp>
#include <shoprec/stats/chi_square_fit.hpp>
#include <shoprec/stats/histogram.hpp>
#include <shoprec/stats/log_series.hpp>

namespace shoprec {

/// Throws if an option is out of range.
inline void check(const RepeatBuyingOptions& options) {
  detail::check_trim(options.trim);
  detail::check_min_expected(options.min_expected);
  detail::require(options.alpha > 0 && options.alpha < 1, "alpha must be above 0 and below 1, not ",
                  options.alpha);
  detail::require(options.popularity_level > 0 && options.popularity_level <= 0.5,
                  "popularity_level must be above 0 and at most 0.5, not ",
                  options.popularity_level);
  detail::require(options.rule <= OutlierRuleKind::mixed, "there is no outlier rule ",
                  static_cast<int>(options.rule));
}

/// Steps 2, 3a and 3b: nothing where there are too few partners, or their robust mean is 1.
/// The result borrows the histogram.
inline std::optional<FittedRow> fit_row(Histogram histogram, const RepeatBuyingOptions& options) {
  const std::uint64_t partners = observations(histogram);
  if (partners < options.min_partners) return std::nullopt;
  const auto distribution = LogSeriesDistribution<double>::fit(histogram, options.trim);
  if (!distribution) return std::nullopt;
  return FittedRow{histogram, partners, *distribution};
}

/// Step 3c. The estimate of q costs one degree of freedom.
inline ChiSquareFit test_row(const FittedRow& row, const RepeatBuyingOptions& options) {
  return {row.histogram,
          row.distribution,
          {.fitted_parameters = 1, .min_expected = options.min_expected}};
}

}  // namespace shoprec
