#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <string_view>

namespace shoprec {

/// How far training has come.
struct Progress {
  std::string_view stage{};  ///< What is being done, such as "counting pairs".
  double done = 0;           ///< The share of this stage that is finished, from 0 to 1.
};

/// Hears of progress, from one thread at a time. Returning false makes training throw Cancelled.
using ProgressCallback = std::function<bool(const Progress&)>;

/// One of the tasks handed to an executor, called with its number.
using Task = std::function<void(std::size_t)>;

/// The host's thread pool: `executor(n, task)` runs task(0) to task(n - 1), in any order and on
/// any threads, and returns when all have ended. Tasks neither throw nor wait for each other.
template <class E>
concept Executor = std::invocable<E&, std::size_t, const Task&>;

/// Any Executor. Pass a pool that cannot be copied through std::ref.
using AnyExecutor = std::function<void(std::size_t, const Task&)>;
static_assert(Executor<AnyExecutor>);

/// The most threads that one call uses.
inline constexpr std::size_t max_threads = 1024;

/// Where work runs and who hears of it. No result depends on these.
struct Execution {
  std::size_t threads = 0;      ///< Tasks at a time; 0 is one for each core.
  AnyExecutor executor{};       ///< Runs the tasks; without one, the call has threads of its own.
  ProgressCallback progress{};  ///< Hears of progress and can cancel.
};

}  // namespace shoprec
