#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/stats/discrete_distribution.hpp>
#include <shoprec/stats/histogram.hpp>
#include <shoprec/stats/special_functions.hpp>

namespace shoprec {

/// How a chi-square test is set up.
struct ChiSquareOptions {
  std::size_t fitted_parameters = 0;  ///< How many parameters were estimated from the same data.
  double min_expected = 5;            ///< The least number of observations expected in a class.
};

/// Neighbouring values that the test treats as one.
struct ChiSquareClass {
  std::uint64_t first = 0;              ///< The least value.
  std::optional<std::uint64_t> last{};  ///< The greatest; the last class has none.
  std::uint64_t observed = 0;           ///< The observations in the class.
  double expected = 0;                  ///< What the distribution expects.

  /// This class's part of the statistic.
  [[nodiscard]] double term() const {
    const double gap = static_cast<double>(observed) - expected;
    return gap * gap / expected;
  }
};

/// The outcome of a test that had enough classes.
struct ChiSquareTest {
  double statistic = 0;                ///< The sum of the classes' terms.
  std::size_t degrees_of_freedom = 0;  ///< The classes, less 1, less the fitted parameters.
  double p_value = 1;                  ///< The chance of a statistic at least as high.
};

namespace detail {

inline void check_min_expected(double min_expected) {
  require(min_expected >= 1 && std::isfinite(min_expected),
          "min_expected must be finite and at least 1, not ", min_expected);
}

}  // namespace detail

/// Pearson's test of a histogram against a distribution (Geyer-Schulz et al. 2001, step 3c).
/// From the least value up, a class closes as soon as it expects enough; a rest that expects too
/// little joins the last class, which is open-ended.
class ChiSquareFit {
 public:
  /// Throws if the histogram has a count below the distribution's least value.
  template <DiscreteDistribution Distribution>
  ChiSquareFit(Histogram histogram, const Distribution& distribution,
               const ChiSquareOptions& options = {}) {
    detail::check_min_expected(options.min_expected);
    detail::check_histogram(histogram, static_cast<std::uint64_t>(distribution.min()));
    const auto all = static_cast<double>(observations(histogram));
    if (all == 0) return;
    partition(distribution, all, options.min_expected);
    std::size_t at = 0;
    for (const HistogramBin& bin : histogram) {
      while (bin.count > classes_[at].last.value_or(bin.count)) ++at;
      classes_[at].observed += bin.frequency;
    }
    if (classes_.size() - 1 <= options.fitted_parameters) return;
    double statistic = 0;
    for (const ChiSquareClass& one : classes_) statistic += one.term();
    const std::size_t freedom = classes_.size() - 1 - options.fitted_parameters;
    test_ = ChiSquareTest{statistic, freedom, detail::chi_square_tail(statistic, freedom)};
  }

  /// The partition, in ascending order; empty for an empty histogram.
  [[nodiscard]] const std::vector<ChiSquareClass>& classes() const { return classes_; }
  /// The test, or nothing where there are too few classes to leave a degree of freedom.
  [[nodiscard]] const std::optional<ChiSquareTest>& test() const { return test_; }
  /// Whether there is a test and it rejects the fit at the level `alpha`.
  [[nodiscard]] bool rejected(double alpha) const { return test_ && test_->p_value < alpha; }

 private:
  /// Wider classes are found by bisection of the tail, so the time does not grow with the values.
  static constexpr std::uint64_t narrow_class = 64;

  static double checked(double probability) {
    detail::require(probability >= 0 && probability <= 1 + 1e-6, "a distribution gave ",
                    probability, " as a probability");
    return probability;
  }

  template <class Distribution>
  void partition(const Distribution& distribution, double all, double min_expected) {
    const double enough = min_expected * (1 - 1e-12);  // 30 times 1/6 is enough for 5.
    const auto expected_from = [&](std::uint64_t r) {
      return all * checked(static_cast<double>(distribution.tail(r)));
    };
    classes_.reserve(8);
    auto first = static_cast<std::uint64_t>(distribution.min());
    double rest = all;
    while (rest >= 2 * enough) {
      std::uint64_t end = first;
      double expected = 0;
      for (; expected < enough && end - first < narrow_class; ++end) {
        expected += all * checked(static_cast<double>(distribution.pmf(end)));
      }
      if (expected < enough) {
        const double from_first = expected_from(first);
        end = detail::first_value(
            end, [&](std::uint64_t r) { return from_first - expected_from(r) >= enough; });
        expected = from_first - expected_from(end);
      }
      if (rest - expected < enough || end >= detail::greatest_value) break;
      classes_.push_back({.first = first, .last = end - 1, .expected = expected});
      rest -= expected;
      first = end;
    }
    classes_.push_back({.first = first, .expected = rest});
  }

  std::vector<ChiSquareClass> classes_;
  std::optional<ChiSquareTest> test_;
};

}  // namespace shoprec
