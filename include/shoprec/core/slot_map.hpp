#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <span>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/plain_vector.hpp>

namespace shoprec::detail {

/// Numbers the few indices that one query meets, so that a query's scratch space does not grow
/// with the catalogue.
class SlotMap {
 public:
  /// Forgets everything. At most `most` different keys follow, all below `bound`.
  [[gnu::noinline]] void reset(std::size_t most, std::size_t bound) {
    // In a table as large as the bound no two keys collide.
    const std::size_t size = std::bit_ceil(std::min(4 * most, bound + 1) + 1);
    cells_.reset(size);
    mask_ = static_cast<Index>(size - 1);
    keys_.resize(std::max(keys_.size(), std::min(most, bound) + 1));
    count_ = 0;
  }

  /// The key's slot, which is size() - 1 if the key is new.
  [[gnu::always_inline]] Index insert(Index key) {
    Cell& cell = cells_[position(key)];
    const bool is_new = cell.key == no_index;
    cell = {key, is_new ? count_ : cell.slot};
    keys_[count_] = key;
    count_ += is_new ? 1 : 0;
    return cell.slot;
  }

  /// The key's slot, or no_index.
  [[nodiscard]] Index find(Index key) const { return cells_[position(key)].slot; }
  [[nodiscard]] bool contains(Index key) const { return find(key) != no_index; }
  [[nodiscard]] std::size_t size() const { return count_; }
  /// By slot.
  [[nodiscard]] std::span<const Index> keys() const { return {keys_.data(), count_}; }

 private:
  struct Cell {
    Index key = no_index;
    Index slot = no_index;
  };

  [[nodiscard]] Index position(Index key) const {
    Index at = (key * 0x9e3779b1U) & mask_;
    // One test for both "this key" and "empty": which of the two it is cannot be predicted.
    while (std::min(cells_[at].key ^ key, ~cells_[at].key) != 0) at = (at + 1) & mask_;
    return at;
  }

  PlainVector<Cell> cells_;
  std::vector<Index> keys_;
  Index mask_ = 0;
  Index count_ = 0;
};

}  // namespace shoprec::detail
