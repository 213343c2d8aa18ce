#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include <shoprec/core/top_k.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/data/rating_scale.hpp>
#include <shoprec/ranking/model.hpp>

#include <shoprec/ranking/signals/popularity.hpp>

namespace shoprec::detail {

/// How much a basket of this size says of each of its pairs.
inline float pair_weight(std::size_t size) {
  const auto others = static_cast<float>(size) - 1;
  return size < 2 ? 0 : 1 / std::sqrt(others * std::sqrt(others));
}

/// How much a basket counts `age` baskets before the last, fading over `horizon` baskets.
inline float faded(std::size_t age, float horizon) {
  return std::exp(-std::min(static_cast<float>(age) / horizon, 20.0F));
}

/// The first `count` offered items by `score(item)`.
template <class Score>
std::vector<Index> offered_by(const Model& model, std::size_t count, const Score& score) {
  TopK best;
  for (Index item = 0; item < model.item_count(); ++item) {
    if (model.offers(item)) best.offer(item, score(item));
  }
  best.keep_sorted(count);
  std::vector<Index> items(best.size());
  for (std::size_t at = 0; at < items.size(); ++at) items[at] = best[at].item;
  return items;
}

inline void list_bestsellers(Model& model) {
  model.bestsellers = offered_by(model, model.item_count(), [&](Index item) {
    return static_cast<float>(model.baskets[item]);
  });
}

/// What follows from Model::demand and the catalogue.
inline void sum_up_demand(Model& model) {
  model.trending = offered_by(model, 64, [&](Index item) {
    return model.demand[item][of_late] + model.demand[item][this_season] / 4;
  });
  model.feature_demand.clear();
  model.feature_demand.resize(model.catalogue.attribute_of.size());
  std::array<double, 3> all{};
  for (Index item = 0; item < model.item_count() && !model.feature_demand.empty(); ++item) {
    if (!is_kin(model, item)) continue;
    const std::array<float, 3> own{1, model.demand[item][overall], model.demand[item][of_late]};
    for (std::size_t at = 0; at < own.size(); ++at) {
      all[at] += own[at];
      for (const Index feature : model.catalogue.features[item])
        model.feature_demand[feature][at] += own[at];
    }
  }
  for (std::array<float, 3>& sums : model.feature_demand) {
    for (std::size_t at = 1; at < sums.size(); ++at)
      sums[at] *= static_cast<float>(all[0] / std::max(all[at], 1e-9));
  }
}

/// Age is counted in baskets, so the unit of time does not matter and none is needed. `whole` is
/// the number of baskets in the log of which this may be the start, so that a model that is
/// validated and the one that is kept measure alike.
inline void learn_demand(const Log& log, std::span<const float> ratings, std::size_t whole,
                         Model& model) {
  const std::size_t baskets = log.baskets.size();
  const auto span = static_cast<float>(whole);
  const float growth = span / static_cast<float>(baskets);
  model.demand.clear();
  model.demand.resize(log.item_count);
  for (std::size_t basket = 0; basket < baskets; ++basket) {
    const std::size_t since = baskets - 1 - basket;
    const std::size_t size = log.baskets[basket].size();
    Demand one{};
    one[overall] = growth;
    one[in_company] = growth * pair_weight(size);
    one[this_season] = faded(since, span / 5);
    one[of_late] = faded(since, span / 20);
    one[just_now] = faded(since, span / 100);
    for (Index entry = log.baskets.starts[basket]; entry < log.baskets.starts[basket + 1];
         ++entry) {
      Demand& demand = model.demand[log.baskets.values[entry]];
      one[rated] = ratings.empty() ? 0 : growth * ratings[entry];
      if (demand[overall] == 0)
        demand[age] = std::min(100 * static_cast<float>(since) / span, 50.0F);
      for (std::size_t member = 0; member < demand.size(); ++member) demand[member] += one[member];
      one[led_to] = log.ordered ? growth : 0;
    }
  }
  sum_up_demand(model);
}

}  // namespace shoprec::detail
