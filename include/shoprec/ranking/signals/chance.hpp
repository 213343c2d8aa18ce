#pragma once

#include <array>
#include <cstddef>
#include <span>

#include <shoprec/ranking/signal.hpp>

namespace shoprec::detail {

/// Tally::chance, drawn towards the bestsellers as far as the items seen are rare. The fixed
/// weights rest on it, and learning starts from it.
class ChanceSignal {
 public:
  static constexpr SignalInfo info{1, "chance", true, false};
  static constexpr std::array<float, 1> fixed_weights{0.69F};
  static bool applies(const Model& /*model*/) { return true; }

  void begin(const Evidence& evidence) {
    const Model& model = evidence.model();
    float doubt = 0;
    for (const Evidence::Seen& seen : evidence.seen()) {
      doubt += seen.mean * (0.1F + 10 / (10 + static_cast<float>(model.baskets[seen.item])));
    }
    per_basket_ = doubt / static_cast<float>(model.summary.entries);
  }

  void write(const Evidence& evidence, std::span<const Index> items, Columns out) const {
    for (std::size_t row = 0; row < items.size(); ++row) {
      const auto baskets = static_cast<float>(evidence.model().baskets[items[row]]);
      out[row][0] = 1e6F * (evidence.tally(items[row]).chance + per_basket_ * baskets);
    }
  }

 private:
  float per_basket_ = 0;
};

}  // namespace shoprec::detail
