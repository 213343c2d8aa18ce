#pragma once

#include <mutex>
#include <string>
#include <utility>

#include <shoprec/recommender.hpp>

namespace shoprec {

/// The model that a server answers from, which may be replaced under load. A request takes
/// current() once and asks that, so it never sees a mix of two models. The old model is freed when
/// the last request that holds it ends.
template <IdLike Id = std::string>
class LiveRecommender {
 public:
  /// Starts with this model.
  explicit LiveRecommender(Recommender<Id> first) : current_(std::move(first)) {}

  /// The model in force.
  [[nodiscard]] Recommender<Id> current() const {
    const std::scoped_lock lock(mutex_);
    return current_;
  }

  /// Puts another model in force, with the rules that it has. No request waits while the old one is
  /// freed.
  void replace(Recommender<Id> next) {
    const std::scoped_lock lock(mutex_);
    std::swap(current_, next);
  }

 private:
  mutable std::mutex mutex_;
  Recommender<Id> current_;
};

}  // namespace shoprec
