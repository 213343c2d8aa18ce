#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/stats/special_functions.hpp>

namespace shoprec {

/// Whether counts are too high for Poisson variables, at one level and for millions of counts.
class PoissonTest {
 public:
  /// The level must be above 0 and at most 0.5.
  explicit PoissonTest(double level) : log_level_(std::log(level)) {
    detail::require(level > 0 && level <= 0.5,
                    "a test's level must be above 0 and at most 0.5, not ", level);
    critical_means_.reserve(tabled);
    critical_means_.push_back(0);
    for (std::uint32_t count = 1; count < tabled; ++count) {
      critical_means_.push_back(critical_mean(count));
    }
  }

  /// Whether a Poisson variable with this mean reaches `count` with a probability under the level.
  [[nodiscard]] bool improbable(std::uint32_t count, double mean) const {
    if (count < tabled) return mean < critical_means_[count];
    if (mean >= count) return false;
    // The tail is at least its first term, and at most a geometric series from that term.
    const double first = log_pmf(count, mean);
    if (first >= log_level_) return false;
    if (first - std::log1p(-mean / count) < log_level_) return true;
    return first + std::log(tail_over_pmf(count, mean)) < log_level_;
  }

 private:
  /// Most counts are below this, and cost one comparison.
  static constexpr std::uint32_t tabled = 64;

  static double log_pmf(std::uint32_t count, double mean) {
    return (count * std::log(mean)) - mean - detail::log_factorial(count);
  }

  static double tail_over_pmf(std::uint32_t count, double mean) {
    double sum = 1;
    double term = 1;
    for (std::uint64_t next = count + std::uint64_t{1}; term > 1e-16; ++next) {
      term *= mean / static_cast<double>(next);
      sum += term;
    }
    return sum;
  }

  /// Newton on ln(tail) against ln(mean). That is concave, so steps from the left never overshoot.
  [[nodiscard]] double critical_mean(std::uint32_t count) const {
    double mean = std::exp((log_level_ + detail::log_factorial(count)) / count);
    for (double step = 1; step > 1e-9;) {
      const double ratio = tail_over_pmf(count, mean);
      step = (log_level_ - log_pmf(count, mean) - std::log(ratio)) * ratio / count;
      mean *= std::exp(step);
    }
    return mean;
  }

  double log_level_;
  std::vector<double> critical_means_;
};

}  // namespace shoprec
