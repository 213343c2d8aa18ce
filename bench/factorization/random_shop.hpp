#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <shoprec/core/random.hpp>
#include <shoprec/core/sparse_rows.hpp>

namespace bench {

inline constexpr std::size_t features = 1000;

/// Baskets of 2 to 8 different items, so that every event is learned from. Popularity is Zipf's.
inline shoprec::SparseRows<shoprec::Index> random_baskets(std::size_t events, std::size_t items) {
  std::vector<double> weights(items);
  for (std::size_t item = 0; item < items; ++item)
    weights[item] = 1 / (10 + static_cast<double>(item));
  shoprec::Random random(1);
  random.shuffle(weights);
  const shoprec::WeightedChoice popular(weights);
  shoprec::SparseRows<shoprec::Index> baskets;
  std::vector<shoprec::Index> basket;
  while (baskets.values.size() < events) {
    basket.clear();
    for (const std::size_t size = 2 + random.below(7); basket.size() < size;) {
      const shoprec::Index item = popular(random);
      if (std::ranges::count(basket, item) == 0) basket.push_back(item);
    }
    baskets.push_row(basket);
  }
  return baskets;
}

/// Ten attributes for each item, each with one of a hundred values.
inline shoprec::SparseRows<shoprec::Index> random_features(std::size_t items) {
  shoprec::Random random(2);
  shoprec::SparseRows<shoprec::Index> rows;
  for (std::size_t item = 0; item < items; ++item) {
    for (shoprec::Index first = 0; first < features; first += 100)
      rows.values.push_back(first + random.below(100));
    rows.end_row();
  }
  return rows;
}

}  // namespace bench
