#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <shoprec/core/random.hpp>
#include <shoprec/repeat_buying/co_occurrence_counter.hpp>
#include <shoprec/repeat_buying/fit_repeat_buying.hpp>
#include <shoprec/repeat_buying/index_pairs.hpp>
#include <shoprec/repeat_buying/inspect_fits.hpp>

namespace {

using namespace shoprec;

struct Shape {
  std::size_t events;
  std::size_t items;
  std::size_t basket;       // Sizes are uniform, with this mean.
  bool bestseller = false;  // Whether item 0 is in every basket.
};

/// Simulated: popularity falls with rank, and half of a basket's items are near its first.
Log simulated(const Shape& shape) {
  Random random(1);
  std::vector<double> weights(shape.items);
  for (std::size_t rank = 0; rank < shape.items; ++rank) {
    weights[rank] = std::pow(static_cast<double>(rank) + 10, -0.9);
  }
  random.shuffle(weights);
  const WeightedChoice popular(weights);
  Log log{.item_count = shape.items};
  std::vector<std::size_t> last_basket(shape.items);
  while (log.baskets.values.size() < shape.events) {
    const auto put = [&](std::size_t item) {
      if (last_basket[item] == log.baskets.size() + 1) return;
      last_basket[item] = log.baskets.size() + 1;
      log.baskets.values.push_back(static_cast<Index>(item));
    };
    const Index first = popular(random);
    put(first);
    if (shape.bestseller) put(0);
    for (Index left = random.below(2 * shape.basket - 1); left > 0; --left) {
      put(left % 2 == 0 ? popular(random)
                        : (first + random.below(20 * shape.basket)) % shape.items);
    }
    log.baskets.end_row();
  }
  return log;
}

constexpr Shape small{25'000, 1'000, 3};
constexpr Shape large{5'000'000, 50'000, 4};

/// From a log to the whole model: transposing, counting, fits, tests and significant pairs.
void repeat_buying(benchmark::State& state, Shape shape) {
  const Log log = simulated(shape);
  Workers workers({.threads = static_cast<std::size_t>(state.range(0))});
  RepeatBuyingModel model;
  for ([[maybe_unused]] auto _ : state)
    model = fit_repeat_buying(PairRows(log, workers), {}, workers);
  state.counters["pairs"] = static_cast<double>(observations(model.histograms.values));
  state.counters["significant"] = static_cast<double>(model.significant.values.size());
}

void on_threads(benchmark::internal::Benchmark* run) {
  run->ArgName("threads")->Arg(1)->Arg(2)->MeasureProcessCPUTime()->UseRealTime();
  run->Unit(benchmark::kMillisecond);
}
BENCHMARK_CAPTURE(repeat_buying, small, small)->Apply(on_threads);
BENCHMARK_CAPTURE(repeat_buying, large, large)->Apply(on_threads);
BENCHMARK_CAPTURE(repeat_buying, long_baskets, Shape{500'000, 5'000, 1'000})->Apply(on_threads);
BENCHMARK_CAPTURE(repeat_buying, bestseller, Shape{5'000'000, 50'000, 3, true})->Apply(on_threads);

/// From the host's baskets, in two batches, to counts that are ready to be read.
void co_occurrence_counter(benchmark::State& state, Shape shape) {
  const Log log = simulated(shape);
  std::vector<std::span<const Index>> baskets(log.baskets.size());
  for (std::size_t basket = 0; basket < baskets.size(); ++basket)
    baskets[basket] = log.baskets[basket];
  const std::span all(baskets);
  for ([[maybe_unused]] auto _ : state) {
    CoOccurrenceCounter counter(all.first(all.size() / 2));
    counter.add(all.subspan(all.size() / 2));
    benchmark::DoNotOptimize(counter.count({.threads = 1}));
  }
}
BENCHMARK_CAPTURE(co_occurrence_counter, small, small)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(co_occurrence_counter, large, large)->Unit(benchmark::kMillisecond);

void pair_table(benchmark::State& state, Shape shape) {
  const Log log = simulated(shape);
  const PairRows rows(log);
  PairRows::Reader reader(rows);
  std::vector<PairCount> table;
  for (Index item = 0; item < shape.items; ++item) {
    for (const auto [other, count] : reader.partners(item)) {
      if (item < other) table.push_back({item, other, count});
    }
  }
  for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(index_pairs(table));
  state.counters["rows"] = static_cast<double>(table.size());
}
BENCHMARK_CAPTURE(pair_table, small, small)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(pair_table, large, large)->Unit(benchmark::kMillisecond);

/// Rows drawn from a pure logarithmic series have no true outlier. The counters are the percent of
/// rows in which each rule finds one, and in which the test rejects the fit.
void false_alarms(benchmark::State& state) {
  const auto series = LogSeriesDistribution<>::from_mean(static_cast<double>(state.range(1)) / 10);
  Random random(1);
  std::vector<std::uint64_t> counts(static_cast<std::size_t>(state.range(0)));
  const auto tally = [&](const char* name, bool alarm) {
    state.counters[name].value += alarm ? 100.0 / static_cast<double>(state.max_iterations) : 0;
  };
  for ([[maybe_unused]] auto _ : state) {
    for (std::uint64_t& count : counts) count = series(random);
    std::sort(counts.begin(), counts.end());
    std::vector<HistogramBin> bins;
    for (const std::uint64_t count : counts) {
      if (bins.empty() || bins.back().count != count)
        bins.push_back({static_cast<std::uint32_t>(count), 0});
      ++bins.back().frequency;
    }
    const WorkedExample example = worked_example(bins);
    tally("tail", example.tail.outliers > 0);
    tally("frequency", example.frequency.outliers > 0);
    tally("mixed", example.mixed.outliers > 0);
    tally("rejected", example.rejected);
    tally("rejected_untrimmed", worked_example(bins, {.trim = 0}).rejected);
  }
}
BENCHMARK(false_alarms)
    ->ArgNames({"partners", "mean_in_tenths"})
    ->ArgsProduct({{20, 100, 1000}, {15, 50}})
    ->Iterations(4000);

}  // namespace
