#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/stats/histogram.hpp>

namespace shoprec {

/// The slides' three ways to cut off the tail. Each goes down from the highest count.
enum class OutlierRuleKind : std::uint8_t {
  tail,       ///< While the observed tail exceeds the expected tail.
  frequency,  ///< While a count's partners exceed those expected.
  mixed,      ///< While a count's partners exceed the expected tail.
};

/// The cut of a row that has no outliers.
inline constexpr std::uint32_t no_outliers = std::numeric_limits<std::uint32_t>::max();

/// How an item's partner counts are fitted (Geyer-Schulz et al. 2001, steps 2 and 3).
struct RepeatBuyingOptions {
  std::uint32_t min_partners = 10;  ///< l: with fewer, no distribution is fitted.
  double trim = 0.025;              ///< Share of the highest counts left out of the mean w.
  double min_expected = 5;          ///< The least partners expected in a class of the test.
  double alpha = 0.01;              ///< Level at which the chi-square test rejects the fit.
  OutlierRuleKind rule = OutlierRuleKind::mixed;  ///< Which counts are outliers.
  /// Whether a pair is significant when it beats popularity. If not, it is significant when it is
  /// an outlier of a fit that is not rejected, as published. That flags pairs in shuffled logs too.
  bool popularity_test = true;
  /// The level of that test, before it is divided by the number of items that have a partner.
  double popularity_level = 0.05;

  /// Whether both are the same.
  friend bool operator==(const RepeatBuyingOptions&, const RepeatBuyingOptions&) = default;
};

/// A partner that chance does not explain.
struct SignificantPair {
  Index item = 0;           ///< The partner.
  std::uint32_t count = 0;  ///< The baskets that hold both.
  bool outlier = false;     ///< Whether the count is also an outlier of the row's series.

  /// Whether both are the same.
  friend bool operator==(const SignificantPair&, const SignificantPair&) = default;
};

/// What paper 1 learns from a log. Plain data, made by fit_repeat_buying().
struct RepeatBuyingModel {
  RepeatBuyingOptions options{};          ///< What it was fitted with.
  std::vector<std::uint64_t> totals{};    ///< e: for each item, the sum of its pair counts.
  std::uint64_t grand_total = 0;          ///< The sum of the totals.
  SparseRows<HistogramBin> histograms{};  ///< For each item, its partners by count; no empty bin.
  SparseRows<SignificantPair> significant{};  ///< For each item, all of them, ascending by item.

  /// The count that the two items' popularity explains; 0 for an item that the model lacks.
  [[nodiscard]] double expected(Index a, Index b) const {
    if (a >= totals.size() || b >= totals.size() || grand_total == 0) return 0;
    return static_cast<double>(totals[a]) * static_cast<double>(totals[b]) /
           static_cast<double>(grand_total);
  }

  /// Whether both are the same.
  friend bool operator==(const RepeatBuyingModel&, const RepeatBuyingModel&) = default;
};

}  // namespace shoprec
