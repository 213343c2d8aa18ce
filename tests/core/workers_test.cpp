#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <stdexcept>
#include <thread>
#include <vector>

#include <shoprec/core/workers.hpp>

using namespace shoprec;

namespace {

/// A host's pool that cannot be copied.
struct HostPool {
  std::atomic<int> calls = 0;

  void operator()(std::size_t count, const Task& task) {
    ++calls;
    std::vector<std::jthread> threads;
    for (std::size_t number = count; number > 0; --number) threads.emplace_back(task, number - 1);
  }
};
static_assert(Executor<HostPool>);

void check_covers(Workers& workers, std::size_t count, std::size_t grain) {
  std::vector<int> visits(count);
  std::vector<std::size_t> by_worker(workers.size());  // Plain: no two threads share a worker.
  std::atomic<bool> on_the_grid = true;
  workers.for_each("", count, grain, [&](std::size_t begin, std::size_t end, std::size_t worker) {
    if (begin % grain != 0 || end != std::min(begin + grain, count)) on_the_grid = false;
    for (std::size_t at = begin; at < end; ++at) ++visits.at(at);
    ++by_worker.at(worker);
  });
  CHECK(on_the_grid);
  CHECK(visits == std::vector(count, 1));
}

}  // namespace

TEST_SUITE_BEGIN("threads");

TEST_CASE("every index is handled once, in the same pieces at any thread count") {
  for (const std::size_t threads : {0, 1, 2, 5}) {
    Workers workers({.threads = threads});
    for (const std::size_t count : {15, 0, 1000, 1, 7, 8}) check_covers(workers, count, 7);
  }
}

TEST_CASE("the pool runs its tasks at the same time") {
  Workers workers({.threads = 3});
  std::atomic<int> arrived = 0;
  workers.for_each("", 3, 1, [&](std::size_t, std::size_t, std::size_t) {
    ++arrived;
    while (arrived < 3) std::this_thread::yield();
  });
  CHECK(arrived == 3);
}

TEST_CASE("a host's pool runs the work") {
  HostPool pool;
  Workers workers({.threads = 3, .executor = std::ref(pool)});
  check_covers(workers, 500, 3);
  CHECK(pool.calls == 1);
}

TEST_CASE("a host's executor may run the tasks one after another, and then no thread starts") {
  const auto in_turn = [](std::size_t count, const Task& task) {
    for (std::size_t number = 0; number < count; ++number) task(number);
  };
  Workers workers({.threads = 4, .executor = in_turn});
  const std::thread::id caller = std::this_thread::get_id();
  std::size_t here = 0;
  workers.for_each("", 40, 1, [&](std::size_t, std::size_t, std::size_t) {
    here += std::this_thread::get_id() == caller ? 1 : 0;
  });
  CHECK(here == 40);
}

TEST_CASE("an exception reaches the caller as it is, and the workers can be used again") {
  HostPool pool;
  for (const AnyExecutor& executor : {AnyExecutor(), AnyExecutor(std::ref(pool))}) {
    Workers workers({.threads = 3, .executor = executor});
    const auto fails = [](std::size_t begin, std::size_t, std::size_t) {
      if (begin >= 20) throw std::domain_error("from the body");
    };
    CHECK_THROWS_WITH_AS(workers.for_each("", 100, 1, fails), "from the body", std::domain_error);
    check_covers(workers, 100, 1);
  }
}

TEST_CASE("progress comes from one thread at a time, and never goes back") {
  std::vector<double> shares;
  bool named = true;
  Workers workers({.threads = 3, .progress = [&](const Progress& progress) {
                     named = named && progress.stage == "counting";
                     shares.push_back(progress.done);
                     return true;
                   }});
  check_covers(workers, 100, 1);
  CHECK(shares.empty());  // A stage without a name is silent.
  workers.for_each("counting", 1000, 3, [](std::size_t, std::size_t, std::size_t) {});
  REQUIRE_FALSE(shares.empty());
  CHECK(named);
  CHECK(std::is_sorted(shares.begin(), shares.end()));
  CHECK(shares.front() >= 0);
  CHECK(shares.back() <= 1);
}

TEST_CASE("cancelling throws, and leaves the rest undone") {
  std::atomic<std::size_t> done = 0;
  const auto count = [&](std::size_t, std::size_t, std::size_t) { ++done; };
  Workers one({.threads = 1, .progress = [](const Progress& now) { return now.done < 0.25; }});
  CHECK_THROWS_AS(one.for_each("work", 100, 1, count), Cancelled);
  CHECK(done == 25);
  Workers many({.threads = 3, .progress = [](const Progress&) { return false; }});
  CHECK_THROWS_AS(many.for_each("work", 100, 1, count), Cancelled);
}

TEST_CASE("rows made in parallel stand in order") {
  const auto fill = [](Index row, std::vector<Index>& values, std::size_t) {
    values.insert(values.end(), row % 3, row);
  };
  SparseRows<Index> expected;
  for (Index row = 0; row < 3001; ++row) expected.push_row(std::vector<Index>(row % 3, row));
  Workers workers({.threads = 3});
  CHECK(detail::make_rows<Index>(workers, "", 3001, fill) == expected);
  CHECK(detail::make_rows<Index>(workers, "", 0, fill).size() == 0);
}

TEST_CASE("too many threads and a grain of zero are refused") {
  CHECK_THROWS_WITH_AS(Workers({.threads = 1025}), "threads must be at most 1024, not 1025", Error);
  CHECK_THROWS_WITH_AS(Workers().for_each("", 1, 0, {}), "grain must be at least 1", Error);
}

TEST_SUITE_END();
