#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/sort.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/repeat_buying/outlier_rules.hpp>
#include <shoprec/repeat_buying/pair_rows.hpp>
#include <shoprec/repeat_buying/repeat_buying_model.hpp>
#include <shoprec/repeat_buying/row_fit.hpp>
#include <shoprec/stats/histogram.hpp>
#include <shoprec/stats/poisson_test.hpp>

namespace shoprec {

/// An item's whole row, seen once while it is being reduced.
struct CountedRow {
  Index item = 0;                            ///< Whose row it is.
  std::span<const Partner> partners{};       ///< In no order; valid during the call.
  std::optional<double> q{};                 ///< Of the logarithmic series, if one was fitted.
  std::uint32_t outlier_from = no_outliers;  ///< Counts from here up are outliers.
  bool rejected = false;                     ///< Whether the chi-square test rejected the fit.
};

/// Sees every row once, empty ones too, from several threads. `worker` picks scratch space.
using RowVisitor = std::function<void(const CountedRow&, std::size_t worker)>;

namespace detail {

/// One worker's steps from a row of counts to its histogram and its significant pairs.
class RowReducer {
 public:
  RowReducer(const PairRows& rows, const RepeatBuyingModel& model, const PoissonTest& test)
      : reader_(rows), model_(&model), test_(&test), buffer_(rows.item_count() + 1) {}

  CountedRow count(Index item, const AnyOutlierRule& own_rule) {
    CountedRow row{.item = item, .partners = reader_.partners(item)};
    tally(row.partners);
    const RepeatBuyingOptions& options = model_->options;
    if (const std::optional<FittedRow> fitted = fit_row(histogram_, options)) {
      row.q = fitted->distribution.q();
      row.rejected = test_row(*fitted, options).rejected(options.alpha);
      row.outlier_from = own_rule ? std::max<std::uint32_t>(own_rule(*fitted), 2)
                                  : outlier_cut(*fitted, options.rule);
    }
    return row;
  }

  /// Of the row last counted.
  [[nodiscard]] Histogram histogram() const { return histogram_; }

  /// Appends the significant pairs of the row last counted.
  void select(const CountedRow& row, std::vector<SignificantPair>& out) {
    const bool by_popularity = model_->options.popularity_test;
    chosen_.clear();
    for (const Partner partner : repeats_) {
      if (by_popularity ? test_->improbable(partner.count, model_->expected(row.item, partner.item))
                        : !row.rejected && partner.count >= row.outlier_from) {
        chosen_.push_back(partner);
      }
    }
    if (by_popularity) reader_.drop_single_visitors(row.item, chosen_);
    keys_.clear();
    for (const auto [item, count] : chosen_) keys_.push_back((std::uint64_t{item} << 32U) | count);
    sort_keys();
    for (const std::uint64_t key : keys_) {
      const auto count = static_cast<std::uint32_t>(key);
      out.push_back({static_cast<Index>(key >> 32U), count, count >= row.outlier_from});
    }
  }

 private:
  /// Counts below this are tallied in an array; the few others are sorted.
  static constexpr std::uint32_t low_counts = 1024;

  void sort_keys() {
    if (!std::is_sorted(keys_.begin(), keys_.end())) sort_values(keys_);
  }

  void tally(std::span<const Partner> partners) {
    // Most partners have a count of 1, and nothing after this loop needs to see them.
    Partner* next = buffer_.data();
    for (const Partner partner : partners) {
      *next = partner;
      next += partner.count > 1 ? 1 : 0;
    }
    repeats_ = {buffer_.data(), next};
    frequencies_[1] = static_cast<std::uint32_t>(partners.size() - repeats_.size());
    std::uint32_t highest = 1;
    keys_.clear();
    for (const Partner partner : repeats_) {
      if (partner.count < low_counts) {
        ++frequencies_[partner.count];
        highest = std::max(highest, partner.count);
      } else {
        keys_.push_back(partner.count);
      }
    }
    histogram_.clear();
    for (std::uint32_t count = 1; count <= highest; ++count) {
      if (frequencies_[count] > 0)
        histogram_.push_back({count, std::exchange(frequencies_[count], 0)});
    }
    sort_keys();
    for (const std::uint64_t count : keys_) {
      if (histogram_.empty() || histogram_.back().count != count) {
        histogram_.push_back({static_cast<std::uint32_t>(count), 0});
      }
      ++histogram_.back().frequency;
    }
  }

  PairRows::Reader reader_;
  const RepeatBuyingModel* model_;
  const PoissonTest* test_;
  std::vector<Partner> buffer_;
  std::span<const Partner> repeats_;
  std::vector<std::uint32_t> frequencies_ = std::vector<std::uint32_t>(low_counts);
  std::vector<HistogramBin> histogram_;
  std::vector<Partner> chosen_;
  std::vector<std::uint64_t> keys_;
};

}  // namespace detail

/// The slides' steps 1 to 3e and the test against popularity, in one pass that holds one row for
/// each worker. `own_rule`, if given, takes the place of `options.rule`.
inline RepeatBuyingModel fit_repeat_buying(const PairRows& rows, const RepeatBuyingOptions& options,
                                           Workers& workers, const RowVisitor& visit = {},
                                           const AnyOutlierRule& own_rule = {}) {
  check(options);
  RepeatBuyingModel model{.options = options, .totals = rows.totals()};
  double with_partners = 0;
  for (const std::uint64_t total : model.totals) {
    model.grand_total += total;
    with_partners += total > 0 ? 1 : 0;
  }
  const PoissonTest test(options.popularity_level / std::max(with_partners, 1.0));

  const std::size_t items = rows.item_count();
  const std::size_t grain = std::clamp<std::size_t>(items / 512, 4, 128);
  std::vector<SparseRows<HistogramBin>> histograms((items + grain - 1) / grain);
  std::vector<SparseRows<SignificantPair>> significant(histograms.size());
  detail::PerWorker<detail::RowReducer> reducers(workers, rows, model, test);
  const auto reduce = [&](std::size_t begin, std::size_t end, std::size_t worker) {
    detail::RowReducer& reducer = reducers[worker];
    SparseRows<HistogramBin> bins;
    SparseRows<SignificantPair> pairs;
    for (std::size_t item = begin; item < end; ++item) {
      const CountedRow row = reducer.count(static_cast<Index>(item), own_rule);
      bins.push_row(reducer.histogram());
      reducer.select(row, pairs.values);
      pairs.end_row();
      if (visit) visit(row, worker);
    }
    histograms[begin / grain] = std::move(bins);
    significant[begin / grain] = std::move(pairs);
  };
  workers.for_each("counting pairs", items, grain, reduce);
  model.histograms = detail::joined(histograms);
  model.significant = detail::joined(significant);
  return model;
}

}  // namespace shoprec
