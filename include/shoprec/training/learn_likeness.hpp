#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include <shoprec/core/accumulator.hpp>
#include <shoprec/core/random.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/data/catalogue.hpp>
#include <shoprec/ranking/likeness.hpp>
#include <shoprec/ranking/reasons.hpp>

namespace shoprec::detail {

/// The stickiness of an attribute of which the log says nothing.
inline constexpr float usual_stickiness = 0.2F;

inline constexpr std::size_t alike_length = 24;

/// Measures, on neighbours in a sample of the baskets, how much more often than by chance the
/// second has a value of the first: 0 is no more often, 1 is always.
inline std::vector<float> measure_stickiness(const Catalogue& catalogue,
                                             const SparseRows<Index>& baskets) {
  constexpr double prior_pairs = 20;
  const std::size_t attributes = catalogue.attributes.size();
  std::vector<double> held(attributes);
  std::vector<double> shared(attributes);
  std::vector<double> by_chance(attributes);
  Random random(0);
  const std::size_t step = baskets.values.size() / 50'000 + 1;
  for (std::size_t basket = 0; basket < baskets.size() && attributes > 0; basket += step) {
    const std::span<const Index> items = baskets[basket];
    for (std::size_t at = 1; at < std::min<std::size_t>(items.size(), 20); ++at) {
      const Index stranger = baskets.values[random.below(baskets.values.size())];
      for (const Index feature : catalogue.features[items[at]])
        ++held[catalogue.attribute_of[feature]];
      for_each_shared(catalogue, items[at], items[at - 1],
                      [&](Index feature) { ++shared[catalogue.attribute_of[feature]]; });
      for_each_shared(catalogue, items[at], stranger,
                      [&](Index feature) { ++by_chance[catalogue.attribute_of[feature]]; });
    }
  }
  std::vector<float> stickiness(attributes);
  for (std::size_t attribute = 0; attribute < attributes; ++attribute) {
    const double excess = shared[attribute] - by_chance[attribute] + prior_pairs * usual_stickiness;
    stickiness[attribute] = static_cast<float>(
        std::clamp(excess / (held[attribute] - by_chance[attribute] + prior_pairs), 0.002, 1.0));
  }
  return stickiness;
}

/// Finds the items most like one, without looking at all of them.
class AlikeFinder {
 public:
  /// `holders` has the items of each feature.
  AlikeFinder(const Catalogue& catalogue, const Likeness& likeness,
              const SparseRows<Index>& holders)
      : catalogue_(&catalogue),
        likeness_(&likeness),
        holders_(&holders),
        sums_(catalogue.standing.size()),
        weights_(likeness.weights.size()) {}

  /// Walks the holders of the item's rarest features as far as a budget goes, then scores the most
  /// promising of them exactly. Appends the best `count`, best first.
  void find(Index item, std::size_t count, std::vector<Scored>& out) {
    const std::span<const Index> features = catalogue_->features[item];
    for (const Index feature : features)
      best_.offer(feature, -static_cast<float>((*holders_)[feature].size()));
    best_.keep_sorted(features.size());
    std::size_t budget = 2000;
    bool complete = true;
    for (std::size_t at = 0; at < best_.size(); ++at) {
      const Index feature = best_[at].item;
      std::span<const Index> others = (*holders_)[feature];
      if (others.size() >
          budget) {  // Items with near ids are often alike, and each gets its own stretch.
        complete = false;
        const auto own = static_cast<std::size_t>(
            std::lower_bound(others.begin(), others.end(), item) - others.begin());
        others = others.subspan(std::min(own - std::min(own, budget / 2), others.size() - budget),
                                budget);
      }
      budget -= others.size();
      weights_[feature] = likeness_->weights[feature];
      sums_.add(others, likeness_->weights[feature]);
    }
    best_.clear();
    const std::size_t kept = complete ? count : 3 * count;
    float bar = 0;
    sums_.drain([&](Index other, float sum) {
      const float score = sum * likeness_->scales[other];
      if (score < bar || other == item) return;
      best_.offer(other, score);
      if (best_.size() == 4 * kept) bar = best_.keep_and_bar(kept);
    });
    best_.keep(kept);
    for (std::size_t at = 0; at < best_.size(); ++at)
      __builtin_prefetch(catalogue_->features[best_[at].item].data());
    for (std::size_t at = 0; at < best_.size(); ++at) {
      const Index other = best_[at].item;
      float sum = 0;
      for (const Index feature : catalogue_->features[other]) sum += weights_[feature];
      exact_.offer(other, sum * likeness_->scales[item] * likeness_->scales[other]);
    }
    exact_.take(count, out);
    best_.clear();
    for (const Index feature : features) weights_[feature] = 0;
  }

 private:
  const Catalogue* catalogue_;
  const Likeness* likeness_;
  const SparseRows<Index>* holders_;
  Accumulator<float> sums_;
  std::vector<float> weights_;  // Of the item's own features; 0 between calls.
  TopK best_;
  TopK exact_;
};

/// Gives a weight to each feature that has none yet, and a scale to every item. Sharing a value
/// that a share p of the items has makes a pair 1 + stickiness * (1 / p - 1) times as likely.
inline void weigh_features(const Catalogue& catalogue, const SparseRows<Index>& holders,
                           Likeness& likeness) {
  const std::size_t items = catalogue.standing.size();
  likeness.stickiness.resize(catalogue.attributes.size(), usual_stickiness);
  for (std::size_t feature = likeness.weights.size(); feature < holders.size(); ++feature) {
    const float rarity = static_cast<float>(items + 1) /
                         static_cast<float>(std::max<std::size_t>(holders[feature].size(), 1));
    likeness.weights.push_back(
        std::log1p(likeness.stickiness[catalogue.attribute_of[feature]] * (rarity - 1)) + 1e-4F);
  }
  likeness.scales.resize(items);
  for (std::size_t item = 0; item < items; ++item) {
    float square = 0;
    for (const Index feature : catalogue.features[item]) square += likeness.weights[feature];
    likeness.scales[item] = square > 0 ? 1 / std::sqrt(square) : 0;
  }
}

inline Likeness learn_likeness(const Catalogue& catalogue, const SparseRows<Index>& baskets,
                               Workers& workers) {
  if (catalogue.attribute_of.empty()) return {};
  Likeness likeness{.stickiness = measure_stickiness(catalogue, baskets)};
  const SparseRows<Index> holders = transposed(catalogue.features, catalogue.attribute_of.size());
  weigh_features(catalogue, holders, likeness);
  PerWorker<AlikeFinder> finders(workers, catalogue, likeness, holders);
  likeness.alike = make_rows<Scored>(workers, "comparing attributes", catalogue.standing.size(),
                                     [&](Index item, std::vector<Scored>& row, std::size_t worker) {
                                       finders[worker].find(item, alike_length, row);
                                     });
  return likeness;
}

}  // namespace shoprec::detail
