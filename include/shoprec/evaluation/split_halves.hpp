#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/data/shop.hpp>
#include <shoprec/evaluation/split.hpp>

namespace shoprec {

/// How many of the halved visitors are asked about. All of them train.
struct HalvesOptions {
  std::size_t max_queries = 10'000;  ///< Of more queries, a random choice is kept.
  std::uint64_t seed = 1;            ///< Of that choice.
};

namespace detail {

/// For each visitor, the entries of all its baskets by time.
inline SparseRows<Index> visitor_streams(const Log& log) {
  SparseRows<Index> streams = grouped<Index>(visitor_bound(log), [&](const auto& emit) {
    for (Index basket = 0; basket < log.baskets.size(); ++basket) {
      for (Index entry = log.baskets.starts[basket]; entry < log.baskets.starts[basket + 1];
           ++entry) {
        emit(log.visitor(basket), entry);
      }
    }
  });
  if (log.times.empty() || log.visitors.empty()) return streams;
  for (std::size_t visitor = 0; visitor < streams.size(); ++visitor) {  // Sessions may overlap.
    std::sort(streams[visitor].begin(), streams[visitor].end(), [&](Index a, Index b) {
      return std::pair(log.times[a], a) < std::pair(log.times[b], b);
    });
  }
  return streams;
}

/// The length of a stream's first half, or 0 if it has fewer than two different products. The cut
/// leaves the middle only as far as it must to have a product on each side.
inline std::size_t first_half(std::span<const Index> stream, const Log& log,
                              const QueryMaker& queries) {
  std::size_t first = stream.size();
  std::size_t last = 0;
  bool varied = false;
  for (std::size_t at = 0; at < stream.size(); ++at) {
    if (!queries.is_product(stream[at])) continue;
    first = std::min(first, at);
    last = at;
    varied = varied || log.baskets.values[stream[at]] != log.baskets.values[stream[first]];
  }
  return varied ? std::clamp((stream.size() + 1) / 2, first + 1, last) : 0;
}

}  // namespace detail

/// The experiment of Peska and Vojtas 2014, section 5.1. Only visitors of at least two products
/// take part, numbered from 0. Each one's stream, category pages included, is cut in two by time:
/// the first half trains, and the second half's products are wanted unless they were seen before.
/// One visitor's first half may be later than another's second; split_strangers has no such leak.
inline Split split_halves(const Log& log, std::span<const Standing> standing,
                          const HalvesOptions& options = {}) {
  detail::QueryMaker queries(log, standing);
  const SparseRows<Index> streams = detail::visitor_streams(log);
  std::vector<char> trains(log.baskets.values.size());
  std::vector<Index> renumbered(streams.size(), no_index);
  Index visitors = 0;
  for (std::size_t visitor = 0; visitor < streams.size(); ++visitor) {
    const std::span<const Index> stream = streams[visitor];
    const std::size_t half = detail::first_half(stream, log, queries);
    if (half == 0) continue;
    for (const Index entry : stream.first(half)) trains[entry] = 1;
    renumbered[visitor] = visitors;
    queries.offer({visitors++, stream.first(half), stream.subspan(half)});
  }
  Log training = subset(log, [&](Index, Index entry) { return trains[entry] != 0; });
  for (Index& visitor : training.visitors) visitor = renumbered[visitor];
  return queries.finish(std::move(training), options.max_queries, options.seed);
}

/// The same for a shop's log and catalogue.
inline Split split_halves(const Shop& shop, const HalvesOptions& options = {}) {
  return split_halves(shop.log, shop.catalogue.standing, options);
}

}  // namespace shoprec
