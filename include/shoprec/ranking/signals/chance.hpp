#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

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
    const std::vector<std::uint64_t>& totals = model.pairs->repeat_buying.totals;
    float doubt = 0;
    for (const Evidence::Seen& seen : evidence.seen()) {
      const float pairs = seen.item < totals.size() ? static_cast<float>(totals[seen.item]) : 0;
      // A rare item's links are already drawn towards 0, which must not be done twice.
      const float undone = 1 + 6 / (static_cast<float>(model.baskets[seen.item]) + 0.5F);
      doubt += seen.mean * (model.prior_pairs + 1) / (model.prior_pairs + 1 + undone * pairs);
    }
    trust_ = std::max(1 - doubt, 0.0F);
    per_basket_ = (doubt + 0.02F) / static_cast<float>(model.summary.entries);
  }

  void write(const Evidence& evidence, std::span<const Index> items, Columns out) const {
    for (std::size_t row = 0; row < items.size(); ++row) {
      const auto baskets = static_cast<float>(evidence.model().baskets[items[row]]);
      out[row][0] = 1e6F * (trust_ * evidence.tally(items[row]).chance + per_basket_ * baskets);
    }
  }

 private:
  float trust_ = 0;
  float per_basket_ = 0;
};

}  // namespace shoprec::detail
