// The one unit of these benchmarks that compiles the trainer.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <map>
#include <tuple>

#include <shoprec/evaluation/simulator.hpp>
#include <shoprec/shoprec.hpp>

#include "shops.hpp"

using namespace shoprec;

namespace {

SimulatedShop simulated(std::size_t items) {
  return SimulatedShop({.events = 100 * items, .items = items});
}

IndexedShop<std::string> indexed(std::size_t items, bool attributes) {
  const auto events = simulated(items).events();
  return attributes ? index_shop(events, shops::products(items)) : index_shop(events);
}

template <class Key, class Value, class Make>
const Value& kept(std::map<Key, Value>& made, const Key& key, const Make& make) {
  if (!made.contains(key)) made.emplace(key, make());
  return made.at(key);
}

}  // namespace

const std::vector<Product<>>& shops::products(std::size_t items) {
  static std::map<std::size_t, std::vector<Product<>>> made;
  return kept(made, items, [&] {
    std::vector<Product<>> all;
    for (const Product<>& product : simulated(items).products()) all.push_back(product);
    return all;
  });
}

const Recommender<>& shops::trained(std::size_t items, Method method, bool attributes) {
  static std::map<std::tuple<std::size_t, Method, bool>, Recommender<>> made;
  return kept(made, std::tuple(items, method, attributes), [&] {
    auto [ids, shop] = indexed(items, attributes);
    return Recommender(std::move(ids), train(shop.log, std::move(shop.catalogue), shop.summary,
                                             {.method = method}));
  });
}

const std::vector<std::vector<std::string>>& shops::visits(std::size_t items) {
  static std::map<std::size_t, std::vector<std::vector<std::string>>> made;
  return kept(made, items, [&] {
    std::vector<std::vector<std::string>> all;
    std::vector<std::string> seen;
    std::uint32_t session = 0;
    for (const SimulatedEvent& event : simulated(items).events()) {
      if (std::exchange(session, event.session) != event.session) seen.clear();
      if (event.kind == Kind::category || std::ranges::count(seen, event.item) > 0) continue;
      seen.emplace_back(event.item);
      if (seen.size() == 3) all.push_back(seen);
      if (all.size() == 20'000) break;
    }
    return all;
  });
}

Recommender<> shops::added(const Recommender<>& shop, const std::vector<Product<>>& more) {
  return add_products(shop, more);
}

namespace {

/// From the indexed log to the model.
void time_training(benchmark::State& state, const Shop& shop, Method method) {
  const FitOptions options{.method = method, .threads = static_cast<std::size_t>(state.range(1))};
  for ([[maybe_unused]] auto round : state)
    benchmark::DoNotOptimize(train(shop.log, shop.catalogue, shop.summary, options));
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(shop.summary.events));
}

void train_model(benchmark::State& state, Method method, bool attributes) {
  time_training(state, indexed(state.range(0), attributes).shop, method);
}

/// The log keeps its baskets and their order, and loses its kinds and feedback.
void train_with_an_item_in_every_basket(benchmark::State& state, Method method) {
  Shop shop = indexed(state.range(0), true).shop;
  Log log{.item_count = shop.log.item_count, .ordered = true};
  const auto bag = static_cast<Index>(log.item_count - 1);  // Tours are numbered after pages.
  for (std::size_t basket = 0; basket < shop.log.baskets.size(); ++basket) {
    const std::span<const Index> items = shop.log.baskets[basket];
    if (std::ranges::count(items, bag) == 0) log.baskets.values.push_back(bag);
    log.baskets.push_row(items);
  }
  shop.log = std::move(log);
  time_training(state, shop, method);
}

void sizes_and_threads(benchmark::internal::Benchmark* run) {
  run->ArgNames({"items", "threads"})->ArgsProduct({{shops::small, shops::large}, {1, 2}});
  run->Unit(benchmark::kMillisecond)->UseRealTime()->MeasureProcessCPUTime();
}

BENCHMARK_CAPTURE(train_model, counts, Method::counts, true)->Apply(sizes_and_threads);
BENCHMARK_CAPTURE(train_model, counts_no_attributes, Method::counts, false)
    ->Apply(sizes_and_threads);
BENCHMARK_CAPTURE(train_model, auto, Method::automatic, true) -> Apply(sizes_and_threads);
BENCHMARK_CAPTURE(train_model, auto_no_attributes, Method::automatic, false)
    ->Apply(sizes_and_threads);
BENCHMARK_CAPTURE(train_with_an_item_in_every_basket, counts, Method::counts)
    ->Apply(sizes_and_threads);
BENCHMARK_CAPTURE(train_with_an_item_in_every_basket, auto, Method::automatic)
    -> Apply(sizes_and_threads);

}  // namespace
