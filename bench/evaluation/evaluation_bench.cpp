#include <benchmark/benchmark.h>

#include <cstddef>

#include <shoprec/data/index_shop.hpp>
#include <shoprec/evaluation/evaluate.hpp>
#include <shoprec/evaluation/simulator.hpp>
#include <shoprec/evaluation/split_halves.hpp>
#include <shoprec/evaluation/split_strangers.hpp>

namespace {

using namespace shoprec;

void small_and_large(benchmark::internal::Benchmark* run) {
  run->ArgNames({"events", "items"})->Args({120'000, 2000})->Args({5'000'000, 50'000});
  run->Unit(benchmark::kMillisecond);
}

SimulatedShop shop_for(const benchmark::State& state) {
  return SimulatedShop({.events = static_cast<std::size_t>(state.range(0)),
                        .items = static_cast<std::size_t>(state.range(1))});
}

void simulate_log(benchmark::State& state) {
  for ([[maybe_unused]] auto round : state) {
    for (const SimulatedEvent& event : shop_for(state).events()) benchmark::DoNotOptimize(event);
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(simulate_log)->Apply(small_and_large)->Args({50'000'000, 500'000});

void simulate_catalogue(benchmark::State& state) {
  for ([[maybe_unused]] auto round : state) {
    for (const Product<>& product : shop_for(state).products()) benchmark::DoNotOptimize(product);
  }
  state.SetItemsProcessed(state.iterations() * state.range(1));
}
BENCHMARK(simulate_catalogue)->Apply(small_and_large);

void split_log(benchmark::State& state, bool halves) {
  const Shop shop = index_shop(shop_for(state).events()).shop;
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(halves ? split_halves(shop) : split_strangers(shop));
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK_CAPTURE(split_log, strangers, false)->Apply(small_and_large);
BENCHMARK_CAPTURE(split_log, halves, true)->Apply(small_and_large);

/// The ranker costs nothing, so this is the time of the metrics and their intervals.
void measure_ranker(benchmark::State& state, std::size_t depth) {
  const Split split = split_strangers(index_shop(shop_for(state).events()).shop);
  const PopularRanker ranker(split);
  Workers workers({.threads = 1});
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(evaluate(split, ranker, workers, {.depth = depth}));
  }
  state.counters["queries"] = static_cast<double>(split.size());
}
BENCHMARK_CAPTURE(measure_ranker, top_ten, 10)->Apply(small_and_large);
BENCHMARK_CAPTURE(measure_ranker, whole, whole_ranking)->Apply(small_and_large);

}  // namespace
