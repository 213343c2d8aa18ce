#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include <shoprec/core/index.hpp>

namespace shoprec {

/// How well one query was answered.
struct QueryScore {
  double ndcg = 0;             ///< Of the first k items.
  double whole_ndcg = 0;       ///< Of the whole list: the measure of Peska and Vojtas 2014.
  double hit = 0;              ///< 1 if a wanted item is among the first k.
  double reciprocal_rank = 0;  ///< Of the first wanted item, or 0 if it is not among the first k.
  double presence = 0;         ///< Presence at k: the wanted items among the first k.
};

/// Scores a list from the places, ascending and from 0, at which it has a wanted item. `wanted`
/// counts those that it lacks too, and like k is at least 1. A hit at place p gains 1 / log2(p +
/// 2).
inline QueryScore score_places(std::span<const Index> places, std::size_t wanted, std::size_t k) {
  const auto gain = [](std::size_t place) { return 1 / std::log2(static_cast<double>(place + 2)); };
  QueryScore score;
  for (const Index place : places) {
    score.whole_ndcg += gain(place);
    if (place >= k) continue;
    score.ndcg = score.whole_ndcg;
    score.presence += 1;
  }
  if (score.presence > 0) {
    score.hit = 1;
    score.reciprocal_rank = 1 / (places.front() + 1.0);
  }
  double ideal = 0;
  for (std::size_t place = 0; place < wanted; ++place) {
    ideal += gain(place);
    if (place + 1 == std::min(k, wanted)) score.ndcg /= ideal;
  }
  score.whole_ndcg /= ideal;
  return score;
}

}  // namespace shoprec
