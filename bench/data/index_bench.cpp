#include <benchmark/benchmark.h>

#include <cstddef>
#include <vector>

#include <shoprec/data/index_shop.hpp>
#include <shoprec/evaluation/simulator.hpp>

namespace {

using namespace shoprec;

/// With `rich`, a log has category pages and four kinds of feedback.
void index_log(benchmark::State& state) {
  const bool rich = state.range(2) != 0;
  const SimulatedShop shop({.events = static_cast<std::size_t>(state.range(0)),
                            .items = static_cast<std::size_t>(state.range(1)),
                            .categories = rich,
                            .feedback = rich});
  std::vector<SimulatedEvent> events;
  events.reserve(static_cast<std::size_t>(state.range(0)));
  for (const SimulatedEvent& event : shop.events()) events.push_back(event);
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(index_shop(events));
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(index_log)
    ->ArgNames({"events", "items", "rich"})
    ->ArgsProduct({{120'000}, {2000}, {0, 1}})
    ->ArgsProduct({{5'000'000}, {50'000}, {0, 1}})
    ->Unit(benchmark::kMillisecond);

void index_catalogue(benchmark::State& state) {
  const SimulatedShop shop({.events = 100, .items = static_cast<std::size_t>(state.range(0))});
  std::vector<Product<>> products;
  for (const Product<>& product : shop.products()) products.push_back(product);
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(index_shop(shop.events(), products));
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(index_catalogue)
    ->ArgName("items")
    ->Arg(2000)
    ->Arg(500'000)
    ->Unit(benchmark::kMillisecond);

}  // namespace
