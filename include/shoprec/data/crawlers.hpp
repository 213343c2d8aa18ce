#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/sparse_rows.hpp>

namespace shoprec {

/// The most distinct items that a shopper's basket holds.
inline constexpr std::size_t max_basket_items = 2000;

/// The size from which a basket of distinct items is taken for a crawler's. One crawl pairs
/// everything with everything, and so drowns the pairs that shoppers made. A basket of more than
/// 100 items is a crawl if it
/// - holds more than max_basket_items, or more than 90% of the items in the log; or
/// - makes more pairs than all smaller baskets together, where those are at least 1,000.
inline std::size_t crawler_size(const SparseRows<Index>& baskets, std::size_t item_count) {
  constexpr std::size_t always_a_shopper = 100;
  std::vector<std::size_t> of_size(max_basket_items + 1);
  for (std::size_t basket = 0; basket < baskets.size(); ++basket) {
    if (baskets[basket].size() <= max_basket_items) ++of_size[baskets[basket].size()];
  }
  std::vector<char> seen(item_count);
  for (const Index item : baskets.values) seen[item] = 1;
  const auto items = static_cast<std::size_t>(std::count(seen.begin(), seen.end(), 1));

  std::size_t smaller = 0;
  std::size_t their_pairs = 0;
  for (std::size_t size = 1; size <= max_basket_items; ++size) {
    const std::size_t pairs = size * (size - 1);
    const bool whole = items > always_a_shopper && 10 * size > 9 * items;
    const bool partial = size > always_a_shopper && smaller >= 1000 && pairs > their_pairs;
    if (whole || partial) return size;
    smaller += of_size[size];
    their_pairs += of_size[size] * pairs;
  }
  return max_basket_items + 1;
}

}  // namespace shoprec
