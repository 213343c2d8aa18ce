#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include <shoprec/ranking/signal.hpp>
#include <shoprec/ranking/signals/popularity.hpp>

namespace shoprec::detail {

/// How much there is to go by. It is the same for every item, and tells the blend which of the
/// other signals to trust.
class VisitSignal {
 public:
  static constexpr SignalInfo info{0, "visit", true, true};
  static constexpr std::array<float, 5> fixed_weights{};
  static bool applies(const Model& /*model*/) { return true; }

  void begin(const Evidence& evidence) {
    float mean = 0;
    float latest = 0;
    for (const Evidence::Seen& seen : evidence.seen()) {
      const float known = std::log1p(static_cast<float>(evidence.model().baskets[seen.item]));
      mean += seen.mean * known;
      latest += seen.latest * known;
    }
    float lately = 0;
    for (const Evidence::Seen& seen : evidence.seen()) {
      const Demand& demand = evidence.model().demand[seen.item];
      lately += seen.latest * 20 * demand[of_late] / (demand[overall] + 1);
    }
    float best = 0;
    for (std::size_t at = 0; at < evidence.items().size(); ++at)
      best = std::max(best, evidence.tally_at(at).chance);
    values_ = {lately, 1000 * best, static_cast<float>(evidence.seen().size() - 1),
               std::expm1(mean), std::expm1(latest)};
  }

  void write(const Evidence& /*evidence*/, std::span<const Index> items, Columns out) const {
    for (std::size_t row = 0; row < items.size(); ++row)
      std::copy(values_.begin(), values_.end(), out[row]);
  }

 private:
  std::array<float, fixed_weights.size()> values_{};
};

}  // namespace shoprec::detail
