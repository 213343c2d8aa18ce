#include <benchmark/benchmark.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include <unistd.h>

#include <shoprec/evaluation/simulator.hpp>
#include <shoprec/fit.hpp>
#include <shoprec/io/store.hpp>

namespace {

using namespace shoprec;

/// A model of a simulated shop of 50,000 products, and its file, which lasts for one benchmark.
struct Saved {
  const Recommender<>& shop;
  std::string path = std::filesystem::temp_directory_path() /
                     ("shoprec-bench-" + std::to_string(::getpid()) + ".model");

  explicit Saved(Method method) : shop(trained(method)) { store::save(shop, path); }
  Saved(const Saved&) = delete;
  Saved& operator=(const Saved&) = delete;
  ~Saved() { std::filesystem::remove(path); }

  void report(benchmark::State& state) const {
    const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(path));
    state.counters["file_bytes"] = static_cast<double>(bytes);
    state.SetBytesProcessed(state.iterations() * bytes);
  }

  static const Recommender<>& trained(Method method) {
    static std::array<std::optional<Recommender<>>, 2> shops;
    std::optional<Recommender<>>& kept = shops[method == Method::automatic ? 1 : 0];
    if (!kept) {
      const SimulatedShop simulated({.events = 1'000'000, .items = 50'000, .categories = false});
      kept = fit(simulated.events(), simulated.products(), {.method = method});
    }
    return *kept;
  }
};

/// From the page cache, with every check, and freeing the model again.
void load_model(benchmark::State& state, Method method) {
  const Saved saved(method);
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(store::load(saved.path));
  saved.report(state);
}
BENCHMARK_CAPTURE(load_model, counts, Method::counts)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(load_model, automatic, Method::automatic)->Unit(benchmark::kMillisecond);

/// Over the old file. The real time includes waiting for the disk.
void save_model(benchmark::State& state, Method method) {
  const Saved saved(method);
  for ([[maybe_unused]] auto round : state) store::save(saved.shop, saved.path);
  saved.report(state);
}
BENCHMARK_CAPTURE(save_model, counts, Method::counts)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(save_model, automatic, Method::automatic)->Unit(benchmark::kMillisecond);

}  // namespace
