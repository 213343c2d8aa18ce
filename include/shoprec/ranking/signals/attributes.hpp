#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/slot_map.hpp>
#include <shoprec/ranking/signal.hpp>

namespace shoprec::detail {

/// How like the items seen an item is: in all, and attribute by attribute.
class AttributeSignal {
 public:
  static constexpr SignalInfo info{9, "attributes", true, true};
  /// Attributes past this many share columns.
  static constexpr std::size_t apart = 10;
  static constexpr std::array<float, 4 + apart> fixed_weights{0.35F, 0.15F};
  static bool applies(const Model& model) { return !model.likeness.weights.empty(); }

  /// For a known item ChanceSignal has weighed its likeness already. For a new one it is the best
  /// witness, the more so the more the log shows attributes to stick.
  static float fixed_scale(const Model& model, bool for_new) {
    float lifts = 0;  // An item's squared norm is the log of its lift beside its twin.
    for (const Index feature : model.catalogue.features.values)
      lifts += model.likeness.weights[feature];
    const float scale =
        std::clamp(0.5F * (lifts / static_cast<float>(model.item_count()) - 1.5F), 0.1F, 2.0F);
    return for_new ? scale : scale * 0.25F;
  }

  void begin(const Evidence& evidence) {
    const Model& model = evidence.model();
    std::size_t entries = 0;
    for (const Evidence::Seen& seen : evidence.seen())
      entries += model.catalogue.features[seen.item].size();
    slots_.reset(entries, model.likeness.weights.size());
    profile_.reset(entries + 1);
    for (const Evidence::Seen& seen : evidence.seen()) {
      for (const Index feature : model.catalogue.features[seen.item]) {
        Taste& taste = profile_[slots_.insert(feature) + 1];
        const float weight = model.likeness.weights[feature] * model.likeness.scales[seen.item];
        taste.mean += seen.mean * weight;
        taste.latest += seen.latest * weight;
        taste.share += (seen.mean + seen.latest) * 4;
        taste.column = 4 + model.catalogue.attribute_of[feature] % apart;
      }
    }
  }

  void write(const Evidence& evidence, std::span<const Index> items, Columns out) const {
    const Model& model = evidence.model();
    for (const Index item : items) __builtin_prefetch(model.catalogue.features[item].data());
    for (std::size_t row = 0; row < items.size(); ++row) {
      float* const values = out[row];
      std::fill_n(values + 4, apart, 0.0F);
      float mean = 0;
      float latest = 0;
      for (const Index feature : model.catalogue.features[items[row]]) {
        const Taste& taste = profile_[static_cast<Index>(slots_.find(feature) + 1)];
        mean += taste.mean;
        latest += taste.latest;
        values[taste.column] += taste.share;
      }
      const float scale = 30 * model.likeness.scales[items[row]];
      values[0] = scale * mean;
      values[1] = scale * latest;
      values[2] = 4 * evidence.tally(items[row]).most_alike;
      values[3] = 30 * evidence.tally(items[row]).alike;
    }
  }

 private:
  struct Taste {
    float mean = 0;
    float latest = 0;
    float share = 0;
    Index column = 0;
  };

  SlotMap slots_;
  PlainVector<Taste> profile_;  // The first stays empty, for features that no seen item has.
};

}  // namespace shoprec::detail
