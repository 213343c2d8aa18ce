#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <shoprec/core/index.hpp>

namespace shoprec {

/// An item and its score.
struct Scored {
  Index item = no_index;  ///< Which item.
  float score = 0;        ///< Higher is better.

  /// Whether both are the same.
  friend bool operator==(const Scored&, const Scored&) = default;
};

namespace detail {

/// A number that is greater for the higher score and, among equal scores, for the lower index.
inline std::uint64_t rank_key(Scored entry) {
  const auto bits = std::bit_cast<std::uint32_t>(entry.score + 0.0F);  // -0 becomes 0.
  const std::uint32_t ascending = bits ^ ((0U - (bits >> 31U)) | 0x80000000U);
  return (std::uint64_t{ascending} << 32U) | static_cast<Index>(~entry.item);
}

inline Scored from_rank_key(std::uint64_t key) {
  const auto ascending = static_cast<std::uint32_t>(key >> 32U);
  const std::uint32_t bits = ascending ^ (((ascending >> 31U) - 1U) | 0x80000000U);
  return {~static_cast<Index>(key), std::bit_cast<float>(bits)};
}

[[gnu::noinline]] inline void sort_descending(std::span<std::uint64_t> keys) {
  std::sort(keys.data(), keys.data() + keys.size(), std::greater{});
}

/// Moves the k greatest keys to the front, in no order. This is quickselect without a branch on
/// the data, which is several times faster than std::nth_element on lists of a few hundred.
inline void select_greatest(std::span<std::uint64_t> keys, std::size_t k) {
  for (int rounds = 0; k > 0 && k < keys.size(); ++rounds) {
    if (rounds == 64) {  // Unlucky pivots, or equal keys.
      sort_descending(keys);
      return;
    }
    const auto [low, high] = std::minmax(keys.front(), keys.back());
    const std::uint64_t pivot = std::clamp(keys[keys.size() / 2], low, high);
    const std::uint64_t bar = pivot == high ? pivot - 1 : pivot;
    std::size_t above = 0;
    for (std::uint64_t& slot : keys) {
      const std::uint64_t key = slot;
      slot = keys[above];
      keys[above] = key;
      above += key > bar ? 1 : 0;
    }
    if (above >= k) {
      keys = keys.first(above);
    } else {
      keys = keys.subspan(above);
      k -= above;
    }
  }
}

}  // namespace detail

/// Picks the best of the scores offered. Ties go to the lower index. Reuse one to avoid allocating.
class TopK {
 public:
  /// Forgets what was offered.
  void clear() { keys_.clear(); }
  /// Adds a contender.
  void offer(Index item, float score) { keys_.push_back(detail::rank_key({item, score})); }
  /// How many contenders there are.
  [[nodiscard]] std::size_t size() const { return keys_.size(); }
  /// One contender.
  [[nodiscard]] Scored operator[](std::size_t at) const { return detail::from_rank_key(keys_[at]); }

  /// Keeps the best k, in no order.
  [[gnu::noinline]] void keep(std::size_t k) {
    detail::select_greatest(keys_, k);
    keys_.resize(std::min(k, keys_.size()));
  }
  /// Keeps the best k of at least k, and returns the lowest score among them.
  float keep_and_bar(std::size_t k) {
    keep(k);
    return detail::from_rank_key(*std::min_element(keys_.begin(), keys_.end())).score;
  }
  /// Keeps the best k, best first.
  void keep_sorted(std::size_t k) {
    keep(k);
    detail::sort_descending(keys_);
  }
  /// Appends the best k to `out`, best first, and forgets all.
  void take(std::size_t k, std::vector<Scored>& out) {
    keep_sorted(k);
    for (const std::uint64_t key : keys_) out.push_back(detail::from_rank_key(key));
    clear();
  }

 private:
  std::vector<std::uint64_t> keys_;
};

}  // namespace shoprec
