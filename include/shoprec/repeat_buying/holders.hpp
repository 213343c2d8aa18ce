#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/data/log.hpp>

namespace shoprec::detail {

/// The transposed log, and each item's margins.
struct Holders {
  /// So many valid baskets follow the last row, for a reader that fetches ahead.
  static constexpr std::size_t look_ahead = 24;

  /// For each item, the baskets that hold it and something else. A visitor's stand together.
  SparseRows<Index> rows{};
  std::vector<std::uint32_t> baskets{};
  std::vector<std::uint64_t> totals{};

  [[nodiscard]] std::span<const Index> of(Index item) const { return rows[item]; }
};

/// The baskets in the order of their visitors; empty where each basket is its own visitor.
inline std::vector<Index> baskets_by_visitor(const Log& log) {
  if (log.visitors.empty()) return {};
  const Index last = *std::max_element(log.visitors.begin(), log.visitors.end());
  const auto produce = [&](const auto& emit) {
    for (Index basket = 0; basket < log.visitors.size(); ++basket)
      emit(log.visitors[basket], basket);
  };
  return grouped<Index>(last + std::size_t{1}, produce).values;
}

/// A counting sort in which each worker has a stretch of the baskets and its own place in every
/// row, so the result is the same however many there are.
inline Holders find_holders(const Log& log, Workers& workers) {
  struct Tally {
    Index shared = 0;
    Index alone = 0;
    std::uint64_t pairs = 0;
  };
  const std::size_t items = log.item_count;
  const std::size_t baskets = log.baskets.size();
  const std::vector<Index> order = baskets_by_visitor(log);
  // A stretch costs a tally for every item, which pays only if it has several events for each.
  const std::size_t stretches =
      std::clamp<std::size_t>(log.baskets.values.size() / (8 * items + 50'000), 1, workers.size());
  const auto for_baskets = [&](std::size_t stretch, const auto& take) {
    const std::size_t end = baskets * (stretch + 1) / stretches;
    for (std::size_t at = baskets * stretch / stretches; at < end; ++at) {
      const Index basket = order.empty() ? static_cast<Index>(at) : order[at];
      take(basket, log.baskets[basket]);
    }
  };

  PlainVector<Tally> tallies(stretches * items);
  workers.for_each({}, stretches, 1, [&](std::size_t stretch, std::size_t, std::size_t) {
    Tally* const tally = tallies.data() + stretch * items;
    for_baskets(stretch, [&](Index, std::span<const Index> basket) {
      const Index alone = basket.size() == 1 ? 1 : 0;
      for (const Index item : basket) {
        tally[item].shared += 1 - alone;
        tally[item].alone += alone;
        tally[item].pairs += basket.size() - 1;
      }
    });
  });

  Holders out{.baskets = std::vector<std::uint32_t>(items),
              .totals = std::vector<std::uint64_t>(items)};
  std::vector<Index> places(stretches * items);
  Index place = 0;
  for (std::size_t item = 0; item < items; ++item) {
    for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
      const Tally& tally = tallies[stretch * items + item];
      places[stretch * items + item] = std::exchange(place, place + tally.shared);
      out.baskets[item] += tally.shared + tally.alone;
      out.totals[item] += tally.pairs;
    }
    out.rows.starts.push_back(place);
  }

  out.rows.values.resize(place + Holders::look_ahead);
  workers.for_each({}, stretches, 1, [&](std::size_t stretch, std::size_t, std::size_t) {
    Index* const next = places.data() + stretch * items;
    Index* const values = out.rows.values.data();
    for_baskets(stretch, [&](Index basket, std::span<const Index> held) {
      if (held.size() == 1) return;
      for (const Index item : held) values[next[item]++] = basket;
    });
  });
  return out;
}

}  // namespace shoprec::detail
