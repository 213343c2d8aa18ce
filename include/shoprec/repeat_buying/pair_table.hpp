#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include <shoprec/core/accumulator.hpp>
#include <shoprec/core/error.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/core/sparse_rows.hpp>

namespace shoprec {

/// An item that shares baskets with another.
struct Partner {
  Index item = 0;           ///< Which item.
  std::uint32_t count = 0;  ///< The baskets that hold both.

  /// Whether both are the same.
  friend bool operator==(const Partner&, const Partner&) = default;
};

/// One row of a table of counts, on indices.
struct PairCount {
  Index item = 0;           ///< One item.
  Index related = 0;        ///< The other; the same again for the number of baskets that hold it.
  std::uint32_t count = 0;  ///< The baskets that hold both.
};

/// Counts made elsewhere, checked, added up and stored in both directions.
class PairTable {
 public:
  /// Gives an item's name for an error message.
  using Namer = std::function<std::string(Index)>;

  PairTable() = default;

  /// A pair comes in one direction only, and its rows add up. An item without a row (a, a, n) is
  /// taken to be in as few baskets as its pairs allow.
  PairTable(std::size_t item_count, std::span<const PairCount> counts, const Namer& name = {})
      : baskets_(item_count) {
    detail::require(counts.size() <= max_entries / 2, "a table of pairs is limited to ",
                    max_entries / 2, " rows");
    for (const PairCount& row : counts) {
      detail::require(std::max(row.item, row.related) < item_count, "the pair (", row.item, ", ",
                      row.related, ") is outside a table of ", item_count, " items");
    }
    const auto by = [&](Index PairCount::* key, Index PairCount::* other) {
      return grouped<Partner>(item_count, [&](const auto& emit) {
        for (const PairCount& row : counts) {
          if (row.count > 0) emit(row.*key, Partner{row.*other, row.count});
        }
      });
    };
    add_up(by(&PairCount::item, &PairCount::related), by(&PairCount::related, &PairCount::item),
           [&](Index item) { return name ? name(item) : detail::text(item); });
  }

  /// For each item, its partners, in no order.
  [[nodiscard]] const SparseRows<Partner>& rows() const { return rows_; }
  /// For each item, the number of baskets that hold it.
  [[nodiscard]] const std::vector<std::uint32_t>& baskets() const { return baskets_; }

  /// The table with item i as `renumbered[i]`, below `item_count`. Items that get one number add
  /// up, so a basket with two of them counts twice; no pair outnumbers its items' baskets.
  [[nodiscard]] PairTable merged(std::span<const Index> renumbered, std::size_t item_count) const {
    const auto inside = [&](Index item) { return item < item_count; };
    detail::require(renumbered.size() == baskets_.size() &&
                        std::all_of(renumbered.begin(), renumbered.end(), inside),
                    "each item of a table needs a new number below ", item_count);
    const auto members = grouped<Index>(item_count, [&](const auto& emit) {
      for (Index old = 0; old < renumbered.size(); ++old) emit(renumbered[old], old);
    });
    PairTable out;
    for (Index item = 0; item < item_count; ++item) {
      std::uint64_t sum = 0;
      for (const Index old : members[item]) sum += baskets_[old];
      detail::require(sum <= max_entries, "an item is in more than ", max_entries, " baskets");
      out.baskets_.push_back(static_cast<std::uint32_t>(sum));
    }
    out.rows_.values.reserve(rows_.values.size());
    detail::Accumulator<std::uint64_t> sums(item_count);
    for (Index item = 0; item < item_count; ++item) {
      for (const Index old : members[item]) {
        for (const auto [other, count] : rows_[old]) sums.add(renumbered[other], count);
      }
      sums.drain([&](Index other, std::uint64_t sum) {
        const std::uint64_t most = std::min(out.baskets_[item], out.baskets_[other]);
        if (other == item) return;
        out.rows_.values.push_back({other, static_cast<std::uint32_t>(std::min(sum, most))});
      });
      out.rows_.end_row();
    }
    return out;
  }

 private:
  void add_up(const SparseRows<Partner>& forward, const SparseRows<Partner>& backward,
              const Namer& name) {
    rows_.values.reserve(2 * forward.values.size());
    detail::Accumulator<std::uint64_t> sums(baskets_.size());
    for (Index item = 0; item < baskets_.size(); ++item) {
      for (const auto [other, count] : forward[item]) sums.add(other, count);
      for (const auto [other, count] : backward[item]) {
        if (other == item || sums[other] == 0) continue;
        detail::fail("the pair (", name(item), ", ", name(other),
                     ") comes in both directions; give each pair in one only");
      }
      for (const auto [other, count] : backward[item]) {
        if (other != item) sums.add(other, count);
      }
      const std::uint64_t given = sums[item];
      sums.drain([&](Index other, std::uint64_t sum) {
        if (sum > max_entries) {
          detail::fail("the counts of the pair (", name(item), ", ", name(other),
                       ") add up to more than ", max_entries);
        }
        if (given > 0 && sum > given) {
          detail::fail("the pair (", name(item), ", ", name(other), ") is in ", sum,
                       " baskets, but ", name(item), " is in only ", given);
        }
        const auto count = static_cast<std::uint32_t>(sum);
        baskets_[item] = std::max(baskets_[item], count);
        if (other != item) rows_.values.push_back({other, count});
      });
      rows_.end_row();
    }
  }

  SparseRows<Partner> rows_;
  std::vector<std::uint32_t> baskets_;
};

}  // namespace shoprec
