#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include <shoprec/data/index_shop.hpp>
#include <shoprec/repeat_buying/fit_repeat_buying.hpp>
#include <shoprec/repeat_buying/inspect_fits.hpp>

#include "brute_force.hpp"

namespace {

using namespace shoprec;
using doctest::Approx;
using Bins = std::vector<HistogramBin>;
using NumberedBaskets = std::vector<std::vector<int>>;

const Bins slides{{1, 87}, {2, 17}, {3, 2}, {4, 5}, {5, 3}, {6, 1}, {7, 1}, {8, 1}};

/// Sessions that give item 0 these partners. Each sees item 0 twice.
NumberedBaskets sessions_for(const Bins& bins) {
  NumberedBaskets sessions;
  int partner = 0;
  for (const auto [count, frequency] : bins) {
    for (std::uint32_t made = 0; made < frequency; ++made) {
      sessions.insert(sessions.end(), count, {0, ++partner, 0});
    }
  }
  return sessions;
}

template <class Source>
RepeatBuyingModel model_of(const Source& source, const RepeatBuyingOptions& options = {},
                           const AnyOutlierRule& rule = {}) {
  const auto indexed = index_shop(source);
  Workers workers({.threads = 1});
  return fit_repeat_buying(PairRows(indexed.shop.log), options, workers, {}, rule);
}

double poisson_tail(std::uint32_t count, double mean) {
  double tail = 0;
  for (double k = count; k < count + 300; ++k) {
    tail += std::exp(k * std::log(mean) - mean - std::lgamma(k + 1));
  }
  return tail;
}

/// The rules as the slides word them, count by count.
std::uint32_t plain_cut(const FittedRow& row, OutlierRuleKind rule) {
  std::uint32_t cut = no_outliers;
  for (std::uint32_t r = row.histogram.back().count; r >= 2; --r) {
    const auto tail = static_cast<double>(observations(row.histogram, r));
    const double here = tail - static_cast<double>(observations(row.histogram, r + 1));
    if (here == 0 && rule != OutlierRuleKind::tail) continue;
    const double observed = rule == OutlierRuleKind::tail ? tail : here;
    if (observed <= (rule == OutlierRuleKind::frequency ? row.expected(r) : row.expected_tail(r))) {
      break;
    }
    if (here > 0) cut = r;
  }
  return cut;
}

}  // namespace

TEST_CASE("raw sessions give the slides' worked example") {
  const WorkedExample example = worked_example(model_of(sessions_for(slides)), 0);
  CHECK(example.partners == 117);
  CHECK(*example.robust_mean == Approx(1.46086956521739).epsilon(1e-13));
  CHECK(*example.q == Approx(0.5110885169).epsilon(1e-10));
  const std::vector expected{83.565419, 21.354763, 7.276150, 2.789080,
                             1.140379,  0.485697,  0.212773, 0.095153};
  const std::vector tails{117.0,    33.434580, 12.079816, 4.803665,
                          2.014585, 0.874205,  0.388508,  0.175734};
  const std::vector<std::uint64_t> observed_tails{117, 30, 13, 11, 6, 3, 2, 1};
  REQUIRE(example.counts.size() == 8);
  for (std::size_t r = 0; r < 8; ++r) {
    CHECK(example.counts[r].observed == slides[r].frequency);
    CHECK(example.counts[r].observed_tail == observed_tails[r]);
    CHECK(example.counts[r].expected == Approx(expected[r]).epsilon(5e-5));
    CHECK(example.counts[r].expected_tail == Approx(tails[r]).epsilon(5e-5));
  }
  REQUIRE(example.classes.size() == 3);
  CHECK(example.classes[2].observed == 13);
  CHECK(example.test->statistic == Approx(1.0993));
  CHECK(example.test->degrees_of_freedom == 1);
  CHECK(example.test->p_value == Approx(0.2944226078));  // From SciPy.
  CHECK_FALSE(example.rejected);
  CHECK(example.tail.outliers == 13);
  CHECK(example.tail.from == 3);
  CHECK(example.frequency.outliers == 11);
  CHECK(example.mixed.outliers == 11);
  CHECK(example.mixed.from == 4);
}

TEST_CASE("without the popularity test a row lists its outliers, unless its fit is rejected") {
  const auto listed = [](const Bins& bins, OutlierRuleKind rule, const AnyOutlierRule& own = {}) {
    const RepeatBuyingOptions options{.rule = rule, .popularity_test = false};
    return model_of(sessions_for(bins), options, own).significant[0].size();
  };
  CHECK(listed(slides, OutlierRuleKind::tail) == 13);
  CHECK(listed(slides, OutlierRuleKind::mixed) == 11);
  CHECK(listed({{1, 20}, {2, 100}, {30, 1}}, OutlierRuleKind::mixed) == 0);
  CHECK(listed({{1, 8}, {30, 1}}, OutlierRuleKind::mixed) == 0);

  SUBCASE("a host's rule takes the place of the slides', but cannot flag a count of 1") {
    const auto top_percent = [](const FittedRow& row) {
      return static_cast<std::uint32_t>(row.distribution.quantile(0.99));
    };
    static_assert(OutlierRule<decltype(top_percent)>);
    CHECK(listed(slides, OutlierRuleKind::tail, top_percent) == 6);
    CHECK(listed(slides, OutlierRuleKind::tail, [](const FittedRow&) { return 0U; }) == 30);
  }
}

TEST_CASE("the rules agree with a walk over every count, and the tail rule mostly flags chance") {
  Random random(5);
  int alarms = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const auto series = LogSeriesDistribution<>::from_mean(1.5 + trial % 3);
    std::map<std::uint64_t, std::uint32_t> drawn;
    for (int partner = 0; partner < 100; ++partner) ++drawn[series(random)];
    Bins bins;
    for (const auto& [count, frequency] : drawn) {
      bins.push_back({static_cast<std::uint32_t>(count), frequency});
    }
    const FittedRow row = fit_row(bins, {}).value();
    using enum OutlierRuleKind;
    for (const auto rule : {tail, frequency, mixed}) {
      REQUIRE(outlier_cut(row, rule) == plain_cut(row, rule));
    }
    alarms += outlier_cut(row, tail) == no_outliers ? 0 : 1;
  }
  CHECK(alarms > 210);
}

TEST_CASE("totals, histograms and significant pairs agree with brute force") {
  std::size_t passed = 0;
  std::size_t one_visitor = 0;
  for (const int items : {12, 150, 2000}) {
    const auto log = brute_force::random_log(items, 1200, items);
    const auto pairs = brute_force::count_pairs(log);
    std::map<int, double> totals;
    std::map<int, std::map<std::uint32_t, std::uint32_t>> histograms;
    double sum = 0;
    for (const auto& [pair, together] : pairs) {
      if (pair.first == pair.second) continue;
      totals[pair.first] += together.count;
      sum += together.count;
      ++histograms[pair.first][together.count];
    }

    const auto ids = index_shop(log).items;
    const RepeatBuyingModel model = model_of(log);
    std::vector<std::vector<SignificantPair>> significant(ids.size());
    for (const auto& [pair, together] : pairs) {
      if (pair.first == pair.second || together.count < 2) continue;
      const Index a = ids.find(pair.first);
      const Index b = ids.find(pair.second);
      const double mean = totals[pair.first] * totals[pair.second] / sum;
      REQUIRE(model.expected(a, b) == Approx(mean));
      if (poisson_tail(together.count, mean) >= 0.05 / static_cast<double>(totals.size())) continue;
      ++(together.users.size() == 1 ? one_visitor : passed);
      if (together.users.size() == 1) continue;
      const bool outlier = together.count >= worked_example(model, a).mixed.from;
      significant[a].push_back({b, together.count, outlier});
    }
    for (Index item = 0; item < ids.size(); ++item) {
      Bins bins;
      for (const auto& [count, partners] : histograms[ids[item]]) bins.push_back({count, partners});
      REQUIRE(std::ranges::equal(model.histograms[item], bins));
      REQUIRE(std::ranges::equal(model.significant[item], significant[item]));
    }
    CHECK(model.expected(0, no_index) == 0);
  }
  CHECK(passed > 50);
  CHECK(one_visitor > 50);
}

TEST_CASE("a bestseller that is in every basket is nobody's significant partner") {
  Random random(2);
  NumberedBaskets baskets(1500);
  for (auto& basket : baskets) {
    basket = {0};
    while (basket.size() < 8) basket.push_back(1 + static_cast<int>(random.below(1500)));
  }
  const RepeatBuyingModel published = model_of(baskets, {.popularity_test = false});
  const auto bestseller = [](const SignificantPair& pair) { return pair.item == 0; };
  CHECK(std::ranges::count_if(published.significant.values, bestseller) > 50);
  CHECK(model_of(baskets).significant[0].empty());
}

TEST_CASE("high counts have their bins too") {
  const Bins bins{{1, 2}, {1023, 1}, {1024, 2}, {1500, 1}};
  CHECK(std::ranges::equal(model_of(sessions_for(bins)).histograms[0], bins));
}

TEST_CASE("any number of threads gives the same model, and shows each row once") {
  const auto indexed = index_shop(brute_force::random_log(9, 60'000, 400));
  const Log& log = indexed.shop.log;
  Workers one({.threads = 1});
  const RepeatBuyingModel alone = fit_repeat_buying(PairRows(log), {}, one);
  for (const std::size_t threads : {2U, 5U}) {
    Workers workers({.threads = threads});
    std::vector<std::vector<CountedRow>> seen(threads);
    std::vector<std::uint64_t> totals(log.item_count);
    const auto visit = [&](const CountedRow& row, std::size_t worker) {
      seen[worker].push_back(row);
      for (const Partner& partner : row.partners) totals[row.item] += partner.count;
    };
    CHECK(fit_repeat_buying(PairRows(log, workers), {}, workers, visit) == alone);
    CHECK(totals == alone.totals);
    for (const auto& rows : seen) {
      for (const CountedRow& row : rows) {
        const WorkedExample example = worked_example(alone, row.item);
        REQUIRE((row.q == example.q && row.rejected == example.rejected &&
                 row.outlier_from == example.mixed.from));
      }
    }
  }
}

TEST_CASE("a log without pairs gives empty rows, which the visitor sees too") {
  const auto indexed = index_shop(NumberedBaskets{{1}, {2}, {2, 2}});
  Workers workers({.threads = 1});
  std::vector<Index> empty;
  const auto visit = [&](const CountedRow& row, std::size_t) {
    if (row.partners.empty() && !row.q) empty.push_back(row.item);
  };
  const RepeatBuyingModel model = fit_repeat_buying(PairRows(indexed.shop.log), {}, workers, visit);
  CHECK(empty == std::vector<Index>{0, 1});
  CHECK(model.expected(0, 1) == 0);
  CHECK_FALSE(worked_example(model, 7).robust_mean.has_value());
  CHECK(fit_repeat_buying(PairRows(), {}, workers).significant.size() == 0);
}

TEST_CASE("the table of fits puts each item in one line") {
  RepeatBuyingModel model;
  const auto add = [&](int times, const Bins& bins) {
    while (times-- > 0) model.histograms.push_row(bins);
  };
  add(1, {});
  add(1, {{1, 4}, {2, 5}});
  add(1, {{1, 39}, {9, 1}});
  add(3, {{1, 9}, {2, 3}});
  add(4, slides);
  add(5, {{1, 77}, {2, 30}, {3, 7}, {4, 3}});  // SciPy gives a p-value of 0.021.
  add(6, {{1, 20}, {2, 100}});
  const FitTable table = fit_table(model);
  CHECK(std::vector{table.items, table.no_partners, table.no_q, table.no_test,
                    table.not_rejected_05, table.not_rejected_01,
                    table.rejected} == std::vector<std::size_t>{21, 1, 2, 3, 4, 5, 6});
}

TEST_CASE("an option out of range is refused by name") {
  const auto refuses = [](const RepeatBuyingOptions& options, const char* name) {
    CHECK_THROWS_WITH_AS(model_of(NumberedBaskets{{1, 2}}, options), doctest::Contains(name),
                         Error);
  };
  refuses({.trim = 1}, "trim");
  refuses({.min_expected = 0}, "min_expected");
  refuses({.alpha = std::nan("")}, "alpha");
  refuses({.rule = OutlierRuleKind{7}}, "rule 7");
  refuses({.popularity_level = 0}, "popularity_level");
}
