#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <string_view>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/execution.hpp>
#include <shoprec/core/function_ref.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/core/thread_pool.hpp>

namespace shoprec {

/// The library's one parallel loop, with progress and cancelling. One caller uses it at a time.
class Workers {
 public:
  /// Handles the indices from `begin` up to `end`. `worker`, below size(), picks scratch space.
  using Body = std::function<void(std::size_t begin, std::size_t end, std::size_t worker)>;

  /// Starts no thread until there is work for it.
  [[gnu::noinline]] explicit Workers(Execution execution = {}) : execution_(std::move(execution)) {
    detail::require(execution_.threads <= max_threads, "threads must be at most ", max_threads,
                    ", not ", execution_.threads);
    if (execution_.threads == 0) {
      execution_.threads =
          std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, max_threads);
    }
  }

  /// The number of workers.
  [[nodiscard]] std::size_t size() const { return execution_.threads; }

  /// Tells the host how far a stage has come, and throws Cancelled if it says to stop.
  void report(std::string_view stage, double done) const {
    if (execution_.progress && !execution_.progress({stage, done})) throw Cancelled();
  }

  /// Runs `body` over 0 to count - 1 in pieces of `grain`, and reports on it if the stage has a
  /// name. The pieces are the same at any thread count. The first exception is passed on.
  template <class Callable = Body>
  void for_each(std::string_view stage, std::size_t count, std::size_t grain,
                const Callable& body) {
    if constexpr (std::is_class_v<Callable> &&
                  std::is_invocable_v<const Callable&, std::size_t, std::size_t, std::size_t>) {
      run(stage, count, grain, body);
    } else {
      run(stage, count, grain, Body(body));
    }
  }

 private:
  [[gnu::noinline]] void run(
      std::string_view stage, std::size_t count, std::size_t grain,
      detail::FunctionRef<void(std::size_t, std::size_t, std::size_t)> body) {
    detail::require(grain > 0, "grain must be at least 1");
    const std::size_t tasks = std::min(size(), (count + grain - 1) / grain);
    std::atomic<std::size_t> next = 0;
    std::atomic_flag failed;
    std::atomic_flag reporting;
    std::exception_ptr failure;
    const Task task = [&](std::size_t worker) {
      try {
        for (std::size_t at = 0; !failed.test() && (at = next.fetch_add(grain)) < count;) {
          if (!stage.empty() && !reporting.test_and_set()) {
            report(stage, static_cast<double>(std::min(next.load() - grain, count)) /
                              static_cast<double>(count));
            reporting.clear();
          }
          body(at, std::min(at + grain, count), worker);
        }
      } catch (...) {
        if (!failed.test_and_set()) failure = std::current_exception();
      }
    };
    if (tasks <= 1) {
      task(0);
    } else if (execution_.executor) {
      execution_.executor(tasks, task);
    } else {
      pool_(tasks, task);
    }
    if (failure) std::rethrow_exception(failure);
  }

  Execution execution_;
  detail::ThreadPool pool_;
};

namespace detail {

/// Lets one type of list own scratch space of every type, which then need not be movable.
struct alignas(128) AnySlot {
  AnySlot() = default;
  AnySlot(const AnySlot&) = delete;
  AnySlot(AnySlot&&) = delete;
  AnySlot& operator=(const AnySlot&) = delete;
  AnySlot& operator=(AnySlot&&) = delete;
  virtual ~AnySlot() = default;
};

/// Scratch space for each worker, on cache lines of its own.
template <class Scratch>
class PerWorker {
 public:
  template <class... Arguments>
  [[gnu::noinline]] explicit PerWorker(const Workers& workers, const Arguments&... arguments)
      : slots_(workers.size()) {
    for (std::unique_ptr<AnySlot>& slot : slots_) slot.reset(new Slot(arguments...));
  }
  Scratch& operator[](std::size_t worker) { return static_cast<Slot&>(*slots_[worker]).scratch; }

 private:
  struct Slot final : AnySlot {
    template <class... Arguments>
    [[gnu::noinline]] explicit Slot(const Arguments&... arguments) : scratch(arguments...) {}
    Scratch scratch;
  };
  std::vector<std::unique_ptr<AnySlot>> slots_;
};

/// Appends all the rows of another table.
template <class Value>
void append_rows(SparseRows<Value>& to, const SparseRows<Value>& rows) {
  const std::size_t offset = to.values.size();
  const std::size_t first = to.starts.size();
  require(offset + rows.values.size() <= max_entries, "a table is limited to ", max_entries,
          " entries");
  append<Value>(to.values, rows.values);
  to.starts.resize(first + rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row)
    to.starts[first + row] = static_cast<Index>(offset + rows.starts[row + 1]);
}

/// Rows that workers have made in pieces, put end to end. Each piece is freed once copied.
template <class Value>
SparseRows<Value> joined(std::vector<SparseRows<Value>>& pieces) {
  std::size_t total = 0;
  for (const auto& piece : pieces) total += piece.values.size();
  SparseRows<Value> rows;
  rows.values.reserve(total);
  for (auto& piece : pieces) {
    append_rows(rows, SparseRows<Value>(std::move(piece)));
  }
  return rows;
}

/// Makes rows in parallel: `fill(row, values, worker)` appends that row's entries to `values`.
template <class Value>
SparseRows<Value> make_rows(Workers& workers, std::string_view stage, std::size_t count,
                            FunctionRef<void(Index, std::vector<Value>&, std::size_t)> fill) {
  const std::size_t grain = std::clamp<std::size_t>(count / 256, 8, 256);
  std::vector<SparseRows<Value>> pieces((count + grain - 1) / grain);
  PerWorker<SparseRows<Value>> drafts(workers);
  workers.for_each(stage, count, grain,
                   [&](std::size_t begin, std::size_t end, std::size_t worker) {
                     SparseRows<Value>& draft = drafts[worker];
                     draft.starts.resize(1);
                     draft.values.clear();
                     for (std::size_t row = begin; row < end; ++row) {
                       fill(static_cast<Index>(row), draft.values, worker);
                       draft.end_row();
                     }
                     append_rows(pieces[begin / grain], draft);
                   });
  return joined(pieces);
}

}  // namespace detail
}  // namespace shoprec
