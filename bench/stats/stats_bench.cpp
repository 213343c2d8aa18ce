#include <benchmark/benchmark.h>

#include <cstdint>
#include <vector>

#include <shoprec/core/random.hpp>
#include <shoprec/stats/chi_square_fit.hpp>
#include <shoprec/stats/log_series.hpp>
#include <shoprec/stats/poisson_test.hpp>

namespace {

using Series = shoprec::LogSeriesDistribution<double>;

double mean_of(const benchmark::State& state) { return 0.5 + static_cast<double>(state.range(0)); }

void log_series_from_mean(benchmark::State& state) {
  double mean = mean_of(state);
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(mean);
    benchmark::DoNotOptimize(Series::from_mean(mean).q());
  }
}
BENCHMARK(log_series_from_mean)->Arg(1)->Arg(1'000'000'000'000);

void log_series_tail(benchmark::State& state) {
  const Series series = Series::from_mean(mean_of(state));
  std::uint64_t r = 0;
  for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(series.tail(2 + ++r % 64));
}
BENCHMARK(log_series_tail)->Arg(1)->Arg(1'000'000'000'000);

void log_series_draw(benchmark::State& state) {
  const Series series = Series::from_mean(mean_of(state));
  shoprec::Random random(1);
  for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(series(random));
}
BENCHMARK(log_series_draw)->Arg(1)->Arg(1'000'000'000'000);

void chi_square_fit(benchmark::State& state) {
  const Series series = Series::from_mean(mean_of(state));
  std::vector<shoprec::HistogramBin> bins;
  for (std::uint32_t count = 1; count < 10'000; ++count) {
    const double frequency = static_cast<double>(state.range(1)) * series.pmf(count);
    if (frequency >= 1) bins.push_back({count, static_cast<std::uint32_t>(frequency)});
  }
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(shoprec::ChiSquareFit(bins, series).rejected(0.01));
  }
}
BENCHMARK(chi_square_fit)->ArgNames({"mean", "partners"})->Args({1, 117})->Args({100, 500'000});

void poisson_test(benchmark::State& state) {
  const shoprec::PoissonTest test(1e-6);
  const auto count = static_cast<std::uint32_t>(state.range(0));
  shoprec::Random random(1);
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(test.improbable(count, count * random.uniform()));
  }
}
BENCHMARK(poisson_test)->Arg(3)->Arg(10'000);

}  // namespace
