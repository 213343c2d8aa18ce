#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/slot_map.hpp>
#include <shoprec/ranking/signal.hpp>
#include <shoprec/ranking/signals/popularity.hpp>

namespace shoprec::detail {

/// For each of a new item's features, how the other items that have it fare: how much the visit
/// links to them, and how much they are seen.
class KinshipSignal {
 public:
  static constexpr SignalInfo info{12, "kinship", false, true};
  static constexpr std::array<float, 8> fixed_weights{0.2F, 0, 0, 0.15F, 0.15F};
  static bool applies(const Model& model) { return !model.likeness.weights.empty(); }

  void begin(const Evidence& evidence) {
    const Model& model = evidence.model();
    std::size_t entries = 0;
    likely_.clear();
    for (std::size_t at = 0; at < evidence.items().size(); ++at) {
      const float chance = evidence.tally_at(at).chance;
      if (chance > 0) likely_.offer(evidence.items()[at], chance);
    }
    likely_.keep(64);
    for (std::size_t at = 0; at < likely_.size(); ++at)
      entries += model.catalogue.features[likely_[at].item].size();
    slots_.reset(entries, model.likeness.weights.size());
    chances_.reset(std::min(entries, model.likeness.weights.size()) + 1);
    for (std::size_t at = 0; at < likely_.size(); ++at) {
      const auto [item, chance] = likely_[at];
      if (!is_kin(model, item)) continue;
      for (const Index feature : model.catalogue.features[item])
        chances_[slots_.insert(feature) + 1] += chance;
    }
  }

  void write(const Evidence& evidence, std::span<const Index> items, Columns out) const {
    const Model& model = evidence.model();
    for (std::size_t row = 0; row < items.size(); ++row) {
      std::array<float, fixed_weights.size()> values{};
      float weights = 1e-6F;
      // The means of demand start at that of all items, which is 1.
      float votes = values[3] = values[4] = 0.1F;
      for (const Index feature : model.catalogue.features[items[row]]) {
        const auto& [kin, seen, seen_of_late] = model.feature_demand[feature];
        if (kin < 1) continue;
        const float mass = chances_[static_cast<Index>(slots_.find(feature) + 1)];
        const float chance = 1e4F * mass / kin;
        const float weight = model.likeness.weights[feature] * kin / (kin + 1);
        weights += weight;
        values[0] += weight * chance;
        values[1] += weight * std::sqrt(chance);
        values[2] += weight * 100 * mass;
        values[5] = std::max(values[5], chance);
        // A rare feature says more of an item.
        const float vote = 1 / (kin + 1);
        votes += vote;
        values[3] += vote * seen / kin;
        values[4] += vote * seen_of_late / kin;
      }
      for (std::size_t column = 0; column < 3; ++column) values[column] /= weights;
      values[3] *= 16 / votes;
      values[4] *= 16 / votes;
      values[6] = static_cast<float>(model.catalogue.features[items[row]].size());
      values[7] = 8 * model.likeness.scales[items[row]];
      std::copy(values.begin(), values.end(), out[row]);
    }
  }

 private:
  TopK likely_;
  SlotMap slots_;
  PlainVector<float> chances_;  // The first stays 0, for features that no linked item has.
};

}  // namespace shoprec::detail
