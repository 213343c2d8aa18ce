#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <shoprec/data/catalogue.hpp>
#include <shoprec/ranking/model.hpp>
#include <shoprec/ranking/selection.hpp>

namespace shoprec::detail {

/// Counts how often a growing list has each value of the capped attributes.
class CapTally {
 public:
  /// Starts from these entries, which count but need not keep to the caps.
  void begin(const Catalogue& catalogue, std::span<const Selection::Cap> caps,
             std::span<const Listed> pins) {
    catalogue_ = &catalogue;
    caps_ = caps;
    if (caps.empty()) return;
    for (const Index feature : used_) uses_[feature] = 0;
    used_.clear();
    uses_.resize(catalogue.attribute_of.size());
    for (const Listed& pin : pins) count(pin.item);
  }

  /// Counts the item, if the caps leave room for it.
  bool admit(Index item) {
    if (caps_.empty()) return true;
    for (const Index feature : catalogue_->features[item]) {
      for (const auto& [attribute, most] : caps_) {
        if (uses_[feature] >= most && catalogue_->attribute_of[feature] == attribute) return false;
      }
    }
    count(item);
    return true;
  }

 private:
  void count(Index item) {
    for (const Index feature : catalogue_->features[item]) {
      if (uses_[feature] == 0) used_.push_back(feature);
      ++uses_[feature];
    }
  }

  const Catalogue* catalogue_ = nullptr;
  std::span<const Selection::Cap> caps_;
  std::vector<Index> uses_;  // For each feature.
  std::vector<Index> used_;  // The features whose count is not 0.
};

}  // namespace shoprec::detail
