#include <benchmark/benchmark.h>

#include <cstddef>
#include <vector>

#include <shoprec/core/workers.hpp>
#include <shoprec/evaluation/simulator.hpp>
#include <shoprec/factorization/content_boosted_mf.hpp>
#include <shoprec/factorization/sgd.hpp>

#include "random_shop.hpp"

namespace {

using namespace shoprec;

/// One pass with the default options: 32 factors and the sampled softmax.
void factor_pass(benchmark::State& state) {
  const auto items = static_cast<std::size_t>(state.range(1));
  const SparseRows<Index> baskets =
      bench::random_baskets(static_cast<std::size_t>(state.range(0)), items);
  const FactorOptions options;
  Sgd sgd(items,
          state.range(2) == 0
              ? AttributeMatrix{}
              : attribute_matrix(bench::random_features(items), bench::features, options),
          0, options);
  Workers workers({.threads = static_cast<std::size_t>(state.range(3))});
  for ([[maybe_unused]] auto round : state)
    benchmark::DoNotOptimize(sgd.run({.items = &baskets, .ordered = true}, 1, workers));
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(factor_pass)
    ->ArgNames({"events", "items", "attributes", "threads"})
    ->ArgsProduct({{120'000}, {2000}, {0, 1}, {1, 2}})
    ->ArgsProduct({{5'000'000}, {50'000}, {0, 1}, {1, 2}})
    ->MeasureProcessCPUTime()
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

/// From the simulated shop's events to a model, with all three extensions.
void content_boosted_fit(benchmark::State& state) {
  const SimulatedShop shop;
  std::vector<SimulatedEvent> events;
  for (const SimulatedEvent& event : shop.events()) events.push_back(event);
  ContentBoostedOptions options =
      state.range(0) == 0 ? ContentBoostedOptions{} : ContentBoostedOptions::published();
  options.execution.threads = 1;
  for ([[maybe_unused]] auto round : state)
    benchmark::DoNotOptimize(ContentBoostedMF(events, shop.products(), options));
}
BENCHMARK(content_boosted_fit)->ArgName("published")->Arg(0)->Arg(1)->Unit(benchmark::kMillisecond);

/// A stranger's best ten of all items.
void content_boosted_rank(benchmark::State& state) {
  const SimulatedShop shop({.items = static_cast<std::size_t>(state.range(0))});
  const ContentBoostedMF model(shop.events(), shop.products(), {.factors = {.passes = 1}});
  const std::vector seen{model.items()[0], model.items()[500], model.items()[1000]};
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(model.rank(seen));
}
BENCHMARK(content_boosted_rank)
    ->ArgName("items")
    ->Arg(2000)
    ->Arg(50'000)
    ->Unit(benchmark::kMicrosecond);

}  // namespace
