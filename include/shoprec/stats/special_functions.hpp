#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

/// What the standard library lacks, or has in a form that a library cannot use: libc++ has no
/// std::expint, and std::lgamma writes to a global.
namespace shoprec::detail {

/// ln(n!), by Stirling's series where the product would no longer be exact.
inline double log_factorial(std::uint64_t n) {
  if (n <= 20) {
    std::uint64_t product = 1;
    for (; n > 1; --n) product *= n;
    return std::log(static_cast<double>(product));
  }
  const auto x = static_cast<double>(n);
  const double y = 1 / (x * x);
  const double series = (1.0 / 12 - y * (1.0 / 360 - y * (1.0 / 1260 - y / 1680))) / x;
  return ((x + 0.5) * std::log(x)) - x + (std::log(2 * std::numbers::pi) / 2) + series;
}

/// The exponential integral E1(x) for x > 0: a power series, then a continued fraction.
template <class Real>
Real exponential_integral(Real x) {
  if (x <= 2) {
    Real sum = 0;
    for (int k = 28; k >= 1; --k) {
      sum = x / static_cast<Real>(k) * (1 / static_cast<Real>(k) - sum);
    }
    return sum - std::numbers::egamma_v<Real> - std::log(x);
  }
  Real rest = 0;
  for (int depth = 8 + static_cast<int>(120 / x); depth >= 1; --depth) {
    const auto k = static_cast<Real>(depth);
    rest = k * k / (x + 2 * k + 1 - rest);
  }
  return std::exp(-x) / (x + 1 - rest);
}

/// P(X >= statistic) for a chi-square variable. With whole degrees of freedom the incomplete gamma
/// function is a finite sum, whose terms are kept as logarithms so that none overflows.
inline double chi_square_tail(double statistic, std::size_t degrees_of_freedom) {
  if (statistic <= 0) return 1;
  if (std::isinf(statistic)) return 0;
  const double x = statistic / 2;
  const bool odd = degrees_of_freedom % 2 == 1;
  double sum = odd ? std::erfc(std::sqrt(x)) : 0;
  double log_term = odd ? std::log(2 * std::sqrt(x / std::numbers::pi)) : 0;
  for (std::size_t k = odd ? 3 : 2; k <= degrees_of_freedom; k += 2) {
    sum += std::exp(log_term - x);
    log_term += std::log(statistic / static_cast<double>(k));
  }
  return std::min(sum, 1.0);
}

}  // namespace shoprec::detail
