#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <shoprec/ranking/signal.hpp>

namespace shoprec::detail {

/// Tally::chance, drawn towards bestsellers and look-alikes as far as the items seen are rare. The
/// fixed weights rest on it, and learning starts from it.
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
    doubt += 0.02F;
    float alike = 0;
    for (std::size_t at = 0; at < evidence.items().size() && !model.likeness.weights.empty();
         ++at) {
      alike += appeal(evidence.tally_at(at), model.baskets[evidence.items()[at]]);
    }
    const float sticks =
        alike > 0 ? std::min(std::ranges::max(model.likeness.stickiness), 0.7F) : 0;
    per_appeal_ = doubt * sticks / (alike + 1e-20F);
    per_basket_ = doubt * (1 - sticks) / static_cast<float>(model.summary.entries);
  }

  void write(const Evidence& evidence, std::span<const Index> items, Columns out) const {
    for (std::size_t row = 0; row < items.size(); ++row) {
      const std::uint32_t baskets = evidence.model().baskets[items[row]];
      const Tally& tally = evidence.tally(items[row]);
      out[row][0] = 1e6F * (trust_ * tally.chance + per_appeal_ * appeal(tally, baskets) +
                            per_basket_ * static_cast<float>(baskets));
    }
  }

 private:
  static float appeal(const Tally& tally, std::uint32_t baskets) {
    return tally.alike * tally.alike * (static_cast<float>(baskets) + 0.3F);
  }

  float per_appeal_ = 0;
  float trust_ = 0;
  float per_basket_ = 0;
};

}  // namespace shoprec::detail
