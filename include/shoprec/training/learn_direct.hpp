#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/ranking/links.hpp>

namespace shoprec::detail {

/// Regresses each item on the others of its basket, as EASE does (Steck 2019), but over the stored
/// links alone. In long baskets everything is counted with everything; this keeps what an item
/// says of a partner that the rest of the basket does not.
///
/// It is recursive least squares with a diagonal covariance, in one pass from the oldest basket.
/// The regressions share their gains and nothing else, so each worker takes some of the targets.
class DirectWeights {
 public:
  /// Takes the links to the items that leave `part` when divided by `parts`.
  DirectWeights(const SparseRows<Link>& links, std::size_t part, std::size_t parts)
      : part_(part), parts_(parts), errors_(links.size()), doubts_(links.size(), 1 / 30.0F) {
    for (std::size_t item = 0; item < links.size(); ++item) {
      for (const Link& link : links[item]) {
        if (link.item % parts == part) weights_.values.push_back({link.item, 0});
      }
      weights_.end_row();
    }
  }

  /// Rows are short and scattered, so most of the time would go in waiting for them.
  void expect(std::span<const Index> basket) const {
    for (const Index item : basket) {
      const std::span<const Scored> row = weights_[item];
      for (std::size_t at = 0; at < row.size(); at += 8) __builtin_prefetch(&row[at]);
    }
  }

  void learn(std::span<const Index> basket) {
    float* const errors = errors_.data();
    float doubt = std::sqrt(static_cast<float>(basket.size()));
    for (const Index item : basket) {
      doubt += doubts_[item];
      errors[item] += 1;
      for (const auto [partner, weight] : weights_[item]) errors[partner] -= weight;
    }
    for (const Index item : basket) {
      const float gain = doubts_[item] / doubt;
      doubts_[item] *= 1 - gain;
      for (auto& [partner, weight] : weights_[item]) weight += gain * errors[partner];
    }
    // Clearing all is quicker than picking out a good part.
    if (errors_.size() < 8 * basket.size() * weights_[basket[0]].size())
      return std::fill(errors_.begin(), errors_.end(), 0.0F);
    for (const Index item : basket) {
      errors[item] = 0;
      for (const Scored& partner : weights_[item]) errors[partner.item] = 0;
    }
  }

  void write(SparseRows<Link>& links) const {
    const Scored* next = weights_.values.data();
    for (Link& link : links.values) {
      if (link.item % parts_ == part_) link.set(Link::direct, (next++)->score);
    }
  }

 private:
  std::size_t part_;
  std::size_t parts_;
  SparseRows<Scored> weights_;
  std::vector<float> errors_;  // All 0 between baskets.
  std::vector<float> doubts_;  // For each item, the variance of its weights.
};

/// A very long basket teaches little for its cost, and so do the old baskets of a large log.
inline void learn_direct(const Log& log, SparseRows<Link>& links, Workers& workers) {
  constexpr std::size_t most_entries = 1'500'000;
  const auto taught = [&](std::size_t basket) {
    const std::span<const Index> items = log.baskets.row_or_empty(basket);
    return items.last(items.size() < 2 ? 0 : std::min<std::size_t>(items.size(), 64));
  };
  const std::size_t parts = std::min<std::size_t>(workers.size(), 8);
  workers.for_each("weighing links", parts, 1, [&](std::size_t part, std::size_t, std::size_t) {
    DirectWeights weights(links, part, parts);

    for (std::size_t basket = log.first_of_newest(most_entries); basket < log.baskets.size();
         ++basket) {
      weights.expect(taught(basket + 1));
      if (!taught(basket).empty()) weights.learn(taught(basket));
    }
    weights.write(links);
  });
}

}  // namespace shoprec::detail
