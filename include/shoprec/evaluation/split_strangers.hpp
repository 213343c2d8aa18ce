#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/data/shop.hpp>
#include <shoprec/evaluation/split.hpp>

namespace shoprec {

/// What a stranger's basket is asked for.
enum class StrangerTask : std::uint8_t {
  visit,    ///< From its first half of products, with the category pages among them, the rest.
  related,  ///< From its first product alone, the rest.
};

/// How the newest visitors are held out.
struct StrangersOptions {
  double held_out = 0.15;                   ///< Their share of all visitors, between 0 and 1.
  StrangerTask task = StrangerTask::visit;  ///< Where a basket is cut.
  std::size_t max_queries = 10'000;         ///< Of more queries, a random choice is kept.
  std::uint64_t seed = 1;                   ///< Of that choice.
};

namespace detail {

/// For each visitor in the order of arrival, the first basket.
inline std::vector<Index> first_baskets(const Log& log) {
  std::vector<char> arrived(visitor_bound(log));
  std::vector<Index> firsts;
  for (Index basket = 0; basket < log.baskets.size(); ++basket) {
    if (std::exchange(arrived[log.visitor(basket)], 1) == 0) firsts.push_back(basket);
  }
  return firsts;
}

inline bool offer_basket(std::span<const Index> entries, StrangerTask task, QueryMaker& queries) {
  std::vector<std::size_t> products;
  for (std::size_t at = 0; at < entries.size(); ++at) {
    if (queries.is_product(entries[at])) products.push_back(at);
  }
  if (products.size() < 2) return false;
  // The cut follows a product directly: the pages after it already lead to the next one.
  const std::size_t last = products[task == StrangerTask::related ? 0 : products.size() / 2 - 1];
  const std::size_t first = task == StrangerTask::related ? last : 0;
  return queries.offer(
      {no_index, entries.subspan(first, last + 1 - first), entries.subspan(last + 1)});
}

}  // namespace detail

/// Holds out the newest visitors, as a live shop meets them. Training ends when the first of them
/// arrives: whatever older visitors first saw after that is left out too. Each held-out visitor
/// gives at most one query, from the first basket that has two products, so queries are
/// independent. `standing` has a value for each item.
inline Split split_strangers(const Log& log, std::span<const Standing> standing,
                             const StrangersOptions& options = {}) {
  detail::require(options.held_out > 0 && options.held_out < 1,
                  "held_out must be between 0 and 1, not ", options.held_out);
  detail::QueryMaker queries(log, standing);
  const std::vector<Index> firsts = detail::first_baskets(log);
  if (firsts.size() < 2) return queries.finish(log, options.max_queries, options.seed);

  const auto share = std::round(options.held_out * static_cast<double>(firsts.size()));
  const std::size_t strangers =
      std::clamp<std::size_t>(static_cast<std::size_t>(share), 1, firsts.size() - 1);
  const Index cut = firsts[firsts.size() - strangers];
  const Index cut_entry = log.baskets.starts[cut];

  std::vector<char> awaited(detail::visitor_bound(log));
  for (const Index basket : std::span(firsts).last(strangers)) awaited[log.visitor(basket)] = 1;
  std::vector<Index> entries = all_indices(log.baskets.values.size() - cut_entry);
  for (Index& entry : entries) entry += cut_entry;
  for (Index basket = cut; basket < log.baskets.size(); ++basket) {
    char& waits = awaited[log.visitor(basket)];
    const auto own = std::span(entries).subspan(log.baskets.starts[basket] - cut_entry,
                                                log.baskets[basket].size());
    if (waits != 0 && detail::offer_basket(own, options.task, queries)) waits = 0;
  }

  const auto is_earlier = [&](Index basket, Index entry) {
    return basket < cut && (log.times.empty() || log.times[entry] <= log.times[cut_entry]);
  };
  return queries.finish(subset(log, is_earlier), options.max_queries, options.seed);
}

/// The same for a shop's log and catalogue.
inline Split split_strangers(const Shop& shop, const StrangersOptions& options = {}) {
  return split_strangers(shop.log, shop.catalogue.standing, options);
}

}  // namespace shoprec
