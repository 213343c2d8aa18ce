#include <thread>

#include "ranking/contract.hpp"

using namespace shoprec;
using small_shop::Shop;
using namespace small_shop;

TEST_CASE("one seed gives one model, on any threads and on the host's executor" *
          doctest::test_suite("threads")) {
  for_each_method([](const Shop& shop) {
    const auto is_same = [&](FitOptions options) {
      options.method = shop.model().method;
      return bytes_of(trained(events(), products(), options)) == bytes_of(shop);
    };
    for (const std::size_t threads : {1, 2, 5}) CHECK(is_same({.threads = threads}));

    int calls = 0;
    const auto backwards = [&](std::size_t tasks, const Task& task) {
      ++calls;
      std::vector<std::jthread> threads;
      while (tasks > 0) threads.emplace_back(task, --tasks);
    };
    CHECK(is_same({.threads = 3, .executor = backwards}));
    CHECK(calls > 0);
  });
}

TEST_CASE("another seed gives other factors") {
  const Shop other = trained(events(), products(), {.method = Method::factors, .seed = 1});
  CHECK(other.related(id(40)) != trained(Method::factors).related(id(40)));
}

TEST_CASE("training reports each stage, and can be cancelled in each" *
          doctest::test_suite("threads")) {
  for (const Method method : methods) {
    INFO(std::string(name_of(method)));
    IdSet stages;
    bool in_range = true;
    const auto note = [&](const Progress& progress) {
      stages.emplace(progress.stage);
      in_range = in_range && progress.done >= 0 && progress.done <= 1;
      return true;
    };
    trained(events(), products(), {.method = method, .threads = 2, .progress = note});
    CHECK(in_range);
    CHECK(stages.contains("counting pairs"));
    CHECK(stages.contains("learning factors") ==
          (method == Method::automatic || method == Method::factors));
    for (const std::string& stage : stages) {
      CAPTURE(stage);
      int stops = 0;
      const auto stop = [&](const Progress& progress) {
        stops += stops > 0 || progress.stage == stage ? 1 : 0;
        return stops == 0;
      };
      CHECK_THROWS_AS(
          trained(events(), products(), {.method = method, .threads = 2, .progress = stop}),
          Cancelled);
      CHECK(stops == 1);
    }
  }
}
