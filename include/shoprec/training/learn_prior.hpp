#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <shoprec/data/log.hpp>
#include <shoprec/repeat_buying/repeat_buying_model.hpp>

namespace shoprec::detail {

/// Model::prior_pairs: the strength s of a Dirichlet prior at popularity, by the method of moments.
/// Two of an item's partners, from different baskets, are the same with the chance
/// P + (1 - P) / (s + 1), where P is that chance for any two partners. Items count alike.
inline float measure_prior_pairs(const Log& log, const RepeatBuyingModel& counts) {
  std::vector<double> within(log.item_count);  // Pairs of its partners that share a basket.
  double all_within = 0;
  for (std::size_t basket = 0; basket < log.baskets.size(); ++basket) {
    const auto others = static_cast<double>(log.baskets[basket].size() - 1);
    for (const Index item : log.baskets[basket]) within[item] += others * others;
    all_within += others * others * (others + 1) * (others + 1);
  }
  double same = 0;
  double compared = 0;
  double any_same = 0;
  for (std::size_t item = 0; item < log.item_count; ++item) {
    const auto total = static_cast<double>(counts.totals[item]);
    if (total == 0) continue;
    for (const auto [count, partners] : counts.histograms[item]) {
      same += static_cast<double>(partners) * count * (count - 1.0) / (total * total);
    }
    compared += 1 - within[item] / (total * total);
    any_same += total * total - within[item];
  }
  const auto all = static_cast<double>(counts.grand_total);
  const double by_chance = any_same / std::max(all * all - all_within, 1.0);
  // Until a log shows otherwise, its pairs are trusted as if s were 10.
  const double excess = (same - by_chance * compared + 0.05) / (compared + 0.5);
  return static_cast<float>(1 / std::clamp(excess, 1e-3, 0.5) - 1);
}

}  // namespace shoprec::detail
