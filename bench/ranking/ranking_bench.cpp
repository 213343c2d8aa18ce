#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <string_view>

#include "training/shops.hpp"

namespace {

using namespace shoprec;
using Seen = std::vector<std::string>;
using Run = benchmark::internal::Benchmark;

const Recommender<>& shop_for(const benchmark::State& state, bool attributes = true) {
  return shops::trained(state.range(0), state.range(1) == 1 ? Method::automatic : Method::counts,
                        attributes);
}

void small_and_large(Run* run) {
  run->ArgNames({"items", "auto"})->ArgsProduct({{shops::small, shops::large}, {0, 1}});
  run->Unit(benchmark::kMicrosecond);
}

/// These models are slow to train. `./dev bench` leaves them out unless it is given a filter.
void also_huge(Run* run) { run->Apply(small_and_large)->ArgsProduct({{shops::huge}, {0, 1}}); }

/// Times `ask(buffer, visit)` on one visit after another, and gives the median and p99 in µs.
template <class Ask>
void time_each(benchmark::State& state, const Ask& ask) {
  using Clock = std::chrono::steady_clock;
  const std::vector<Seen>& visits = shops::visits(state.range(0));
  Buffer buffer;
  std::vector<float> times;
  for ([[maybe_unused]] auto round : state) {
    const auto start = Clock::now();
    benchmark::DoNotOptimize(ask(buffer, visits[times.size() % visits.size()]).size());
    times.push_back(std::chrono::duration<float, std::micro>(Clock::now() - start).count());
  }
  std::ranges::sort(times);
  state.counters["median_us"] = times[times.size() / 2];
  state.counters["p99_us"] = times[times.size() * 99 / 100];
}

void time_visits(benchmark::State& state, const Recommender<>& shop,
                 const ListOptions& options = {}) {
  time_each(state, [&](Buffer<>& buffer, const Seen& seen) -> auto& {
    return shop.recommend(buffer, seen, options);
  });
}

/// Too quick for a clock around each call.
void related(benchmark::State& state, bool reuse) {
  const Recommender<>& shop = shop_for(state);
  const std::vector<Seen>& visits = shops::visits(state.range(0));
  Buffer buffer;
  std::size_t next = 0;
  for ([[maybe_unused]] auto round : state) {
    const std::string& item = visits[next++ % visits.size()][0];
    benchmark::DoNotOptimize(reuse ? shop.related(buffer, item).size() : shop.related(item).size());
  }
}
BENCHMARK_CAPTURE(related, buffer, true)->Apply(also_huge);
BENCHMARK_CAPTURE(related, no_buffer, false)->Apply(small_and_large);

void recommend(benchmark::State& state, bool attributes, const ListOptions& options) {
  time_visits(state, shop_for(state, attributes), options);
}
BENCHMARK_CAPTURE(recommend, attributes, true, ListOptions{})->Apply(also_huge);
BENCHMARK_CAPTURE(recommend, no_attributes, false, ListOptions{})->Apply(also_huge);
BENCHMARK_CAPTURE(recommend, reasons, true, ListOptions{.reasons = true})->Apply(small_and_large);
BENCHMARK_CAPTURE(recommend, hundred, true, ListOptions{.count = 100})->Apply(small_and_large);

void recommend_capped(benchmark::State& state) {
  time_visits(state, shop_for(state).with({.caps = {{"destination", 2}}}));
}
BENCHMARK(recommend_capped)->Apply(small_and_large);

bool passes(std::string_view item, std::size_t percent) {
  return std::hash<std::string_view>{}(item) % 100 < percent;
}

void filter_by_predicate(benchmark::State& state, std::size_t percent) {
  const Recommender<>& shop = shop_for(state);
  time_each(state, [&](Buffer<>& buffer, const Seen& seen) -> auto& {
    return shop.recommend(buffer, seen, {},
                          [&](std::string_view item) { return passes(item, percent); });
  });
}
BENCHMARK_CAPTURE(filter_by_predicate, leaves_1, 1)->Apply(small_and_large);
BENCHMARK_CAPTURE(filter_by_predicate, leaves_99, 99)->Apply(small_and_large);

void filter_by_list(benchmark::State& state, std::size_t percent) {
  Seen allowed;
  for (const Product<>& product : shops::products(state.range(0))) {
    if (passes(product.item, percent)) allowed.push_back(product.item);
  }
  time_visits(state, shop_for(state).with({.only = allowed}));
}
BENCHMARK_CAPTURE(filter_by_list, leaves_1, 1)->Apply(small_and_large);
BENCHMARK_CAPTURE(filter_by_list, leaves_99, 99)->Apply(small_and_large);

void rank_a_hundred(benchmark::State& state) {
  const Recommender<>& shop = shop_for(state);
  Seen page;
  for (std::size_t at = 0; at < 100; ++at) page.push_back(shops::products(state.range(0))[at].item);
  time_each(state, [&](Buffer<>& /*buffer*/, const Seen& seen) { return shop.rank(seen, page); });
}
BENCHMARK(rank_a_hundred)->Apply(small_and_large);

void recommend_each(benchmark::State& state, std::size_t threads) {
  const Recommender<>& shop = shop_for(state);
  const std::vector<Seen>& visits = shops::visits(state.range(0));
  for ([[maybe_unused]] auto round : state)
    benchmark::DoNotOptimize(shop.recommend_each(visits, {}, AnyItem{}, {.threads = threads}));
  state.SetItemsProcessed(state.iterations() * std::ssize(visits));
}
BENCHMARK_CAPTURE(recommend_each, one_thread, 1)->Apply(small_and_large)->UseRealTime();
BENCHMARK_CAPTURE(recommend_each, two_threads, 2)->Apply(small_and_large)->UseRealTime();

/// Copies of products from all over the catalogue, under new ids.
void add_products(benchmark::State& state, std::size_t count) {
  const Recommender<>& shop = shop_for(state);
  std::vector<Product<>> more;
  for (std::size_t at = 0; at < count; ++at) {
    more.push_back(shops::products(state.range(0))[at * state.range(0) / count]);
    more.back().item += "-new";
  }
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(shops::added(shop, more));
}
BENCHMARK_CAPTURE(add_products, one, 1)->Apply(small_and_large)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(add_products, thousand, 1000)
    ->Apply(small_and_large)
    ->Unit(benchmark::kMillisecond);

}  // namespace
