#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/random.hpp>

namespace shoprec {

/// A mean, and the interval in which that of all such visitors probably lies.
struct Estimate {
  double mean = 0;  ///< Over the queries.
  double low = 0;   ///< The interval's lower end.
  double high = 0;  ///< The interval's upper end.
};

/// How intervals are made.
struct BootstrapOptions {
  double level = 0.95;           ///< How often an interval should hold the truth.
  std::size_t resamples = 1000;  ///< Up to a million; 0 makes both ends the mean.
  std::uint64_t seed = 1;        ///< One seed gives one interval.
};

namespace detail {

inline void check(const BootstrapOptions& options) {
  require(options.level > 0 && options.level < 1, "level must be between 0 and 1, not ",
          options.level);
  require(options.resamples <= 1'000'000, "resamples must be at most 1000000, not ",
          options.resamples);
}

}  // namespace detail

/// The mean of independent values, with its percentile bootstrap interval. That is too narrow
/// where there are only a few dozen values, or only a few that are not zero.
inline Estimate bootstrap_mean(std::span<const double> values,
                               const BootstrapOptions& options = {}) {
  detail::check(options);
  detail::require(!values.empty(), "there are no values to take the mean of");
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  detail::require(std::isfinite(mean), "the mean is ", mean, ", not a finite number");
  if (options.resamples == 0) return {mean, mean, mean};

  Random random(options.seed);
  std::vector<double> means(options.resamples);
  for (double& resampled : means) {
    double sum = 0;
    for (std::size_t draw = 0; draw < values.size(); ++draw) {
      sum += values[random.below(values.size())];
    }
    resampled = sum / count;
  }
  std::sort(means.begin(), means.end());
  const auto outside =
      static_cast<std::size_t>((1 - options.level) / 2 * static_cast<double>(means.size() - 1));
  return {mean, means[outside], means[means.size() - 1 - outside]};
}

}  // namespace shoprec
