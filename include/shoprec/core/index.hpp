#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <vector>

namespace shoprec {

/// The number of an item, a basket, a visitor or a feature. Host ids stop at the typed fronts.
using Index = std::uint32_t;

/// Stands for an unknown or absent index.
inline constexpr Index no_index = std::numeric_limits<Index>::max();

/// The most entries that a table holds: events in a log, bytes of ids, stored pairs.
inline constexpr std::size_t max_entries = 4'000'000'000;

/// The numbers from 0 to count - 1.
inline std::vector<Index> all_indices(std::size_t count) {
  std::vector<Index> indices(count);
  std::iota(indices.begin(), indices.end(), Index{0});
  return indices;
}

}  // namespace shoprec
