#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>

#include <shoprec/core/error.hpp>
#include <shoprec/stats/discrete_distribution.hpp>
#include <shoprec/stats/histogram.hpp>
#include <shoprec/stats/special_functions.hpp>

namespace shoprec {

/// A standard generator of random bits, such as std::mt19937 or shoprec::Random.
template <class G>
concept BitGenerator = requires(G& generator) {
  { generator() } -> std::unsigned_integral;
  requires G::min() < G::max();
};

/// The logarithmic series on 1, 2, 3, ... (Geyer-Schulz et al. 2001, equations 1 to 3).
/// In double it is accurate to 1e-10 for means from 1 + 1e-12 to 1e12. For large means q rounds
/// to 1, so everything is computed from t = -ln(1 - q).
template <std::floating_point Real = double>
class LogSeriesDistribution {
 public:
  using result_type = std::uint64_t;  ///< A value of the distribution.

  /// The distribution with this q, which must be above 0 and below 1.
  static LogSeriesDistribution from_q(Real q) {
    detail::require(q > Real{0} && q < Real{1}, "q must be above 0 and below 1, not ", q);
    return LogSeriesDistribution(-std::log1p(-q));
  }

  /// The distribution with this mean, which must be above 1. See fit() for data.
  static LogSeriesDistribution from_mean(Real mean) {
    detail::require(mean > 1 && std::isfinite(mean),
                    "the mean of a logarithmic series must be finite and above 1, not ", mean);
    // Newton on ln(mean), which is convex in t with a slope from 1/2 to 1. The steps start right
    // of the root and so only descend; the first that does not has met rounding error.
    const Real target = std::log(mean);
    Real t = 2 * target;
    for (;;) {
      const Real q = -std::expm1(-t);
      const Real value = t < 1 ? std::log1p(mean_less_one(t)) : t + std::log(q / t);
      const Real slope = t < static_cast<Real>(0.01) ? (6 + t) / 12 : (1 / q) - (1 / t);
      const Real step = (value - target) / slope;
      if (step <= 2 * epsilon * t) return LogSeriesDistribution(t - step);
      t -= step;
    }
  }

  /// The maximum likelihood fit to data with this mean. A mean of 1 has no q, and gives nothing.
  static std::optional<LogSeriesDistribution> fit(Real mean) {
    if (mean == 1) return std::nullopt;
    return from_mean(mean);
  }

  /// The fit to a histogram's robust_mean(); nothing if it is empty or that mean is 1.
  static std::optional<LogSeriesDistribution> fit(Histogram histogram, double trim = 0) {
    detail::check_histogram(histogram, min());
    const std::optional<double> mean = robust_mean(histogram, trim);
    return mean ? fit(static_cast<Real>(*mean)) : std::nullopt;
  }

  /// The parameter.
  [[nodiscard]] Real q() const { return q_; }
  /// The least value.
  static constexpr result_type min() { return 1; }
  /// Equation 2.
  [[nodiscard]] Real mean() const { return 1 + mean_less_one(t_); }
  /// Equation 3, corrected: -q (1 + q / ln(1 - q)) / ((1 - q)^2 ln(1 - q)).
  [[nodiscard]] Real variance() const { return mean() * (std::expm1(t_) - mean_less_one(t_)); }

  /// P(X = r), equation 1.
  [[nodiscard]] Real pmf(result_type r) const {
    const auto x = static_cast<Real>(r);
    return r == 0 ? 0 : std::exp(-decay_ * (x - 1)) * (q_ / t_) / x;
  }
  /// P(X <= r).
  [[nodiscard]] Real cdf(result_type r) const { return 1 - (tail(r) - pmf(r)); }

  /// P(X >= r), in a time that depends on neither r nor q.
  [[nodiscard]] Real tail(result_type r) const {
    if (r <= 1) return 1;
    const bool steep = decay_ > static_cast<Real>(0.25);
    auto x = static_cast<Real>(r);
    const Real scale = pmf(r) * x;  // Kept out of the sum, whose terms then cannot underflow.
    Real sum = 0;
    for (Real power = 1; steep ? power > epsilon : x < 32; ++x, power *= q_) sum += power / x;
    return (scale * sum) + (steep ? 0 : smooth_tail(x));
  }

  /// The least r with cdf(r) >= p, for a p that is at least 0 and below 1. It stops at 2^62.
  [[nodiscard]] result_type quantile(Real p) const {
    detail::require(p >= 0 && p < 1, "a quantile's p must be at least 0 and below 1, not ", p);
    // Close to 1 the cdf has fewer digits than the tail.
    const bool far = 1 - p < std::sqrt(epsilon);
    return detail::first_value(
        min(), [&](result_type r) { return far ? tail(r + 1) <= 1 - p : cdf(r) >= p; });
  }

  /// One draw, in constant time: a geometric variable whose ratio is itself drawn (Kemp 1981).
  template <BitGenerator Generator>
  result_type operator()(Generator& generator) const {
    const double decay = decay_of(static_cast<double>(t_) * uniform(generator));
    const double further = -std::log(uniform(generator)) / decay;
    constexpr auto most = static_cast<double>(detail::greatest_value);
    return further < most ? 1 + static_cast<result_type>(further) : detail::greatest_value;
  }

 private:
  static constexpr Real epsilon = std::numeric_limits<Real>::epsilon();

  explicit LogSeriesDistribution(Real t) : t_(t), q_(-std::expm1(-t)), decay_(decay_of(t)) {}

  /// -ln q.
  template <class Number>
  static Number decay_of(Number t) {
    return t < 1 ? -std::log(-std::expm1(-t)) : -std::log1p(-std::exp(-t));
  }

  /// expm1(t) / t - 1, without the cancellation at small t.
  static Real mean_less_one(Real t) {
    if (t >= static_cast<Real>(0.25)) return (std::expm1(t) / t) - 1;
    Real sum = 0;
    for (int k = 14; k >= 2; --k) sum = (1 + sum) * (t / static_cast<Real>(k));
    return sum;
  }

  /// The tail from x on by the Euler-Maclaurin formula, for x >= 32 and a slow decay.
  [[nodiscard]] Real smooth_tail(Real x) const {
    constexpr std::array<Real, 5> divisors{12, -720, 30'240, -1'209'600, 47'900'160};
    Real correction = static_cast<Real>(0.5);
    Real derivative = 1;  // The size of a derivative of exp(-decay x) / x, over that function.
    Real power = 1;
    Real order = 0;
    const auto differentiate = [&] { derivative = (power *= decay_) + (++order / x * derivative); };
    for (const Real divisor : divisors) {
      differentiate();
      correction += derivative / divisor;
      differentiate();
    }
    const Real integral = detail::exponential_integral(decay_ * x);
    return (integral + correction * std::exp(-decay_ * x) / x) / t_;
  }

  /// Uniform on (0, 1], from as many draws as give 53 bits.
  template <class Generator>
  static double uniform(Generator& generator) {
    constexpr double range = static_cast<double>(Generator::max() - Generator::min()) + 1;
    double value = 0.5;
    double covered = 1;
    while (covered < 0x1p53) {
      value = (static_cast<double>(generator() - Generator::min()) + value) / range;
      covered *= range;
    }
    return value;
  }

  Real t_;
  Real q_;
  Real decay_;
};

static_assert(DiscreteDistribution<LogSeriesDistribution<double>>);

}  // namespace shoprec
