#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <system_error>
#include <thread>
#include <vector>

#include <shoprec/core/error.hpp>

namespace shoprec::detail {

/// The executor used where the host gives none. Its threads live as long as it does, because a
/// round of SGD is too short to start threads for.
class ThreadPool {
 public:
  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool(ThreadPool&&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ThreadPool& operator=(ThreadPool&&) = delete;
  [[gnu::noinline]] ~ThreadPool() {
    task_ = nullptr;
    ++round_;
    round_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  /// Runs task(0) here and the others on the pool. The task does not throw.
  void operator()(std::size_t count, const std::function<void(std::size_t)>& task) {
    while (threads_.size() + 1 < count) start_thread();
    task_ = &task;
    count_ = count;
    busy_ = static_cast<unsigned>(threads_.size());
    ++round_;
    round_.notify_all();
    task(0);
    for (unsigned left = busy_; left != 0; left = busy_) await_change(busy_, left);
  }

 private:
  void start_thread() {
    try {
      threads_.emplace_back(
          [this, number = threads_.size() + 1, seen = round_.load()] { serve(number, seen); });
    } catch (const std::system_error& error) {
      fail("cannot start thread ", threads_.size() + 2, ": ", error.what(),
           "; ask for fewer threads");
    }
  }

  /// Spins for some microseconds first: waking a sleeping thread takes longer than most waits.
  static void await_change(const std::atomic<unsigned>& value, unsigned old) {
    for (int spin = 0; spin < 200'000 && value.load(std::memory_order_relaxed) == old;) ++spin;
    value.wait(old);
  }

  void serve(std::size_t number, unsigned seen) {
    for (;; ++seen) {
      await_change(round_, seen);
      if (task_ == nullptr) return;
      if (number < count_) (*task_)(number);
      --busy_;
      busy_.notify_one();
    }
  }

  const std::function<void(std::size_t)>* task_ = nullptr;
  std::size_t count_ = 0;
  std::atomic<unsigned> round_ = 0;
  std::atomic<unsigned> busy_ = 0;
  std::vector<std::thread> threads_;
};

}  // namespace shoprec::detail
