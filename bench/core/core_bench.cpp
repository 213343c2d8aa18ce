#include <benchmark/benchmark.h>

#include <cstddef>
#include <string>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/core/random.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/core/workers.hpp>

namespace {

using namespace shoprec;

void find_id(benchmark::State& state) {
  IdTable<std::string> table;
  for (int id = 0; id < state.range(0); ++id) table.intern("SKU-" + std::to_string(id));
  Random random(1);
  TextList asked;
  for (int id = 0; id < 1'000'000; ++id) asked.push_back(table[random.below(table.size())]);
  std::size_t next = 0;
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(table.find(asked[next]));
    next = next + 1 == asked.size() ? 0 : next + 1;
  }
}
BENCHMARK(find_id)->ArgName("ids")->Arg(1000)->Arg(500'000);

void top_ten(benchmark::State& state) {
  Random random(1);  // New scores each round, or the branch predictor learns them.
  TopK top;
  std::vector<Scored> best;
  const auto contenders = static_cast<Index>(state.range(0));
  for ([[maybe_unused]] auto round : state) {
    for (Index item = 0; item < contenders; ++item) {
      top.offer(item, static_cast<float>(random.uniform()));
    }
    best.clear();
    top.take(10, best);
    benchmark::DoNotOptimize(best.data());
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(top_ten)->ArgName("contenders")->Arg(200)->Arg(500'000);

void empty_parallel_loop(benchmark::State& state) {
  Workers workers({.threads = static_cast<std::size_t>(state.range(0))});
  for ([[maybe_unused]] auto round : state) {
    workers.for_each("", workers.size(), 1, [](std::size_t, std::size_t, std::size_t) {});
  }
}
BENCHMARK(empty_parallel_loop)->ArgName("threads")->Arg(1)->Arg(2)->UseRealTime();

}  // namespace
