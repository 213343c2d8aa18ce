#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/core/sort.hpp>
#include <shoprec/core/sparse_rows.hpp>

/// Whether the order of events within baskets means anything. `events` lists each basket's events.
namespace shoprec::detail {

inline constexpr double least_sign_of_order = 0.05;

/// With times: enough events must come later than their basket's first.
inline bool times_are_ordered(const SparseRows<Index>& events, std::span<const double> times) {
  std::size_t steps = 0;
  std::vector<double> sorted;
  for (std::size_t basket = 0; basket < events.size(); ++basket) {
    sorted.clear();
    for (const Index event : events[basket]) sorted.push_back(times[event]);
    sort_values(sorted);
    steps +=
        static_cast<std::size_t>(std::unique(sorted.begin(), sorted.end()) - sorted.begin()) - 1;
  }
  return static_cast<double>(steps) >
         least_sign_of_order * static_cast<double>(times.size() - events.size());
}

/// Without times: enough consecutive pairs must also occur reversed, which no pair does where an
/// export has sorted its baskets. A large log is judged by a sample of its pairs.
inline bool rows_are_ordered(const SparseRows<Index>& events, std::span<const Index> items,
                             std::size_t item_count) {
  const auto sample_mask = static_cast<Index>(std::bit_ceil(items.size() / 100'000 + 1) - 1);
  IdTable<std::uint64_t> pairs;
  std::vector<std::size_t> times_seen;
  std::vector<Index> last_basket(item_count, no_index);
  for (Index basket = 0; basket < events.size(); ++basket) {
    Index before = no_index;
    for (const Index event : events[basket]) {
      const Index item = items[event];
      if (std::exchange(last_basket[item], basket) == basket) continue;
      if (before != no_index && (mix(std::uint64_t{before} + item) & sample_mask) == 0) {
        const Index pair = pairs.intern((std::uint64_t{before} << 32U) | item);
        times_seen.resize(pairs.size());
        ++times_seen[pair];
      }
      before = item;
    }
  }
  std::size_t all = 0;
  std::size_t reversed = 0;
  for (Index pair = 0; pair < pairs.size(); ++pair) {
    all += times_seen[pair];
    if (pairs.find(std::rotl(pairs[pair], 32)) != no_index) reversed += times_seen[pair];
  }
  return all > 0 && static_cast<double>(reversed) >= least_sign_of_order * static_cast<double>(all);
}

}  // namespace shoprec::detail
