#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/repeat_buying/outlier_rules.hpp>
#include <shoprec/repeat_buying/repeat_buying_model.hpp>
#include <shoprec/repeat_buying/row_fit.hpp>
#include <shoprec/stats/chi_square_fit.hpp>
#include <shoprec/stats/histogram.hpp>

namespace shoprec {

/// One line of a worked example. Nothing is expected where no series was fitted.
struct CountLine {
  std::uint32_t count = 0;          ///< r.
  std::uint32_t observed = 0;       ///< The partners with this count.
  double expected = 0;              ///< How many the series expects.
  std::uint64_t observed_tail = 0;  ///< The partners with this count or more.
  double expected_tail = 0;         ///< How many of those the series expects.
};

/// Where a rule cuts a row.
struct OutlierCut {
  std::uint32_t from = no_outliers;  ///< The least count that is an outlier.
  std::uint64_t outliers = 0;        ///< The partners with that count or more.
};

/// One item's fit in full, as in the slides' "small example".
struct WorkedExample {
  std::uint64_t partners = 0;             ///< The items that share a basket with it.
  std::optional<double> robust_mean{};    ///< w; none without partners.
  std::optional<double> q{};              ///< None for too few partners, or where w is 1.
  std::vector<CountLine> counts{};        ///< Every count that a partner has, ascending.
  std::vector<ChiSquareClass> classes{};  ///< The test's partition; empty without q.
  std::optional<ChiSquareTest> test{};    ///< None without q, or for too few classes.
  bool rejected = false;                  ///< Whether the test rejects the fit at `alpha`.
  OutlierCut tail{};                      ///< Under the tail rule.
  OutlierCut frequency{};                 ///< Under the frequency rule.
  OutlierCut mixed{};                     ///< Under the mixed rule.
};

/// Works through the histogram of an item's partners, which has no empty bin.
inline WorkedExample worked_example(Histogram histogram, const RepeatBuyingOptions& options = {}) {
  check(options);
  WorkedExample out{.partners = observations(histogram),
                    .robust_mean = robust_mean(histogram, options.trim)};
  const std::optional<FittedRow> row = fit_row(histogram, options);
  std::uint64_t left = out.partners;
  for (const auto [count, frequency] : histogram) {
    out.counts.push_back({count, frequency, row ? row->expected(count) : 0, left,
                          row ? row->expected_tail(count) : 0});
    left -= frequency;
  }
  if (!row) return out;
  out.q = row->distribution.q();
  const ChiSquareFit fit = test_row(*row, options);
  out.classes = fit.classes();
  out.test = fit.test();
  out.rejected = fit.rejected(options.alpha);
  const auto cut = [&](OutlierRuleKind rule) {
    const std::uint32_t from = outlier_cut(*row, rule);
    return OutlierCut{from, observations(histogram, from)};
  };
  out.tail = cut(OutlierRuleKind::tail);
  out.frequency = cut(OutlierRuleKind::frequency);
  out.mixed = cut(OutlierRuleKind::mixed);
  return out;
}

/// Works through one item of a model. An item that the model lacks has no partners.
inline WorkedExample worked_example(const RepeatBuyingModel& model, Index item) {
  return worked_example(model.histograms.row_or_empty(item), model.options);
}

/// The slides' table of fits. Each item stands in exactly one of the lines after `items`.
struct FitTable {
  std::size_t items = 0;            ///< All of the model's.
  std::size_t no_partners = 0;      ///< Never in a basket with another item.
  std::size_t no_q = 0;             ///< Too few partners, or a robust mean of 1.
  std::size_t no_test = 0;          ///< A series was fitted, but there are too few classes.
  std::size_t not_rejected_05 = 0;  ///< The p-value is at least 0.05.
  std::size_t not_rejected_01 = 0;  ///< It is at least 0.01, and below 0.05.
  std::size_t rejected = 0;         ///< It is below 0.01.
};

/// Tests every item's histogram again, at the slides' two levels.
inline FitTable fit_table(const RepeatBuyingModel& model) {
  check(model.options);
  FitTable table{.items = model.histograms.size()};
  for (std::size_t item = 0; item < table.items; ++item) {
    const std::optional<FittedRow> row = fit_row(model.histograms[item], model.options);
    if (!row) {
      ++(model.histograms[item].empty() ? table.no_partners : table.no_q);
    } else if (const ChiSquareFit fit = test_row(*row, model.options); !fit.test()) {
      ++table.no_test;
    } else if (fit.rejected(0.01)) {
      ++table.rejected;
    } else {
      ++(fit.rejected(0.05) ? table.not_rejected_01 : table.not_rejected_05);
    }
  }
  return table;
}

}  // namespace shoprec
