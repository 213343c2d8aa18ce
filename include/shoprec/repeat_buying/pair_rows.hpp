#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/accumulator.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/repeat_buying/holders.hpp>
#include <shoprec/repeat_buying/pair_table.hpp>

namespace shoprec {

/// For each item, the number of baskets that it shares with each other item (Geyer-Schulz et al.
/// 2001, step 1). From a log no pair is stored: a Reader counts a row when it is asked for.
class PairRows {
 public:
  class Reader;

  PairRows() = default;

  /// Borrows a log, which must outlive this and stay unchanged.
  explicit PairRows(const Log& log) : log_(&log) {
    Workers alone({.threads = 1});
    holders_ = detail::find_holders(log, alone);
  }
  /// Likewise, and transposes the log on several threads.
  PairRows(const Log& log, Workers& workers)
      : log_(&log), holders_(detail::find_holders(log, workers)) {}
  /// A temporary log would be gone before its rows are counted.
  explicit PairRows(const Log&&) = delete;
  /// Likewise.
  PairRows(const Log&&, Workers&) = delete;

  /// Takes counts made elsewhere.
  explicit PairRows(PairTable table) : table_(std::move(table)) {
    holders_.baskets = table_.baskets();
    holders_.totals.resize(item_count());
    for (Index item = 0; item < item_count(); ++item) {
      for (const Partner& partner : table_.rows()[item]) holders_.totals[item] += partner.count;
    }
  }

  /// The number of rows.
  [[nodiscard]] std::size_t item_count() const { return holders_.baskets.size(); }
  /// For each item, the number of baskets that hold it.
  [[nodiscard]] const std::vector<std::uint32_t>& baskets() const { return holders_.baskets; }
  /// e: for each item, the sum of its row.
  [[nodiscard]] const std::vector<std::uint64_t>& totals() const { return holders_.totals; }

  /// The number of baskets that hold both items, without counting a whole row.
  [[nodiscard]] std::uint32_t count(Index a, Index b) const {
    if (a == b) return baskets()[a];
    if (totals()[b] < totals()[a]) std::swap(a, b);
    std::uint32_t both = 0;
    if (log_ == nullptr) {
      for (const Partner& partner : table_.rows()[a]) both += partner.item == b ? partner.count : 0;
    } else {
      for (const Index basket : holders_.of(a)) {
        for (const Index item : log_->baskets[basket]) both += item == b ? 1 : 0;
      }
    }
    return both;
  }

  /// For rows from a log: calls `take(basket, items)` for each basket that holds the item and
  /// something else.
  template <class Take>
  void for_each_basket(Index item, const Take& take) const {
    walk(holders_.of(item), take);
  }

 private:
  /// Hands each basket to `take`. Baskets lie all over the log, so first their bounds and then
  /// their items are fetched ahead, into the next item's row if need be.
  template <class Take>
  void walk(std::span<const Index> holders, const Take& take) const {
    const Index* const starts = log_->baskets.starts.data();
    const Index* const items = log_->baskets.values.data();
    const Index* const end = holders.data() + holders.size();
    for (const Index* at = holders.data(); at != end; ++at) {
      const Index soon = at[detail::Holders::look_ahead / 2];
      __builtin_prefetch(starts + at[detail::Holders::look_ahead]);
      __builtin_prefetch(items + starts[soon]);
      __builtin_prefetch(items + starts[soon + 1]);
      take(*at, std::span(items + starts[*at], items + starts[*at + 1]));
    }
  }

  const Log* log_ = nullptr;
  detail::Holders holders_;
  PairTable table_;
};

/// Counts rows in scratch space of its own. Each thread needs one.
class PairRows::Reader {
 public:
  /// Borrows the rows.
  explicit Reader(const PairRows& rows)
      : rows_(&rows),
        sparse_(rows.log_ == nullptr ? 0 : rows.item_count()),
        dense_(rows.log_ == nullptr ? 0 : rows.item_count()),
        partners_(dense_.size() + 1) {}

  /// An item's partners, valid until the next call. Their order has no meaning but is the same
  /// every time. The item is not among them.
  std::span<const Partner> partners(Index item) {
    if (rows_->log_ == nullptr) return rows_->table_.rows()[item];
    const std::span<const Index> holders = rows_->holders_.of(item);
    Partner* next = partners_.data();
    if (rows_->totals()[item] < dense_.size()) {
      rows_->walk(holders, [&](Index, std::span<const Index> basket) { sparse_.add(basket, 1); });
      sparse_.drain([&](Index other, std::uint32_t count) {
        *next = {other, count};
        next += other == item ? 0 : 1;
      });
    } else {  // So full a row is quicker to scan than to keep a list of.
      std::uint32_t* const counts = dense_.data();
      rows_->walk(holders, [&](Index, std::span<const Index> basket) {
        for (const Index other : basket) ++counts[other];
      });
      counts[item] = 0;
      const std::size_t items = dense_.size();
      for (Index other = 0; other < items; ++other) {
        const std::uint32_t count = std::exchange(counts[other], 0);
        *next = {other, count};
        next += count == 0 ? 0 : 1;
      }
    }
    return {partners_.data(), next};
  }

  /// Removes from `some` of an item's partners those whose count of 2 or more is all owed to one
  /// visitor. It leaves the result of partners() valid. A table of counts knows no visitors.
  void drop_single_visitors(Index item, std::vector<Partner>& some) {
    const Log* const log = rows_->log_;
    if (log == nullptr || log->visitors.empty() || some.empty()) return;
    for (const auto [other, count] : some) dense_[other] = count;
    const std::span<const Index> holders = rows_->holders_.of(item);
    for (std::size_t begin = 0, end = 0; begin < holders.size(); begin = end) {
      const Index visitor = log->visitors[holders[begin]];
      while (end < holders.size() && log->visitors[holders[end]] == visitor) ++end;
      if (end - begin == 1) continue;
      rows_->walk(holders.subspan(begin, end - begin),
                  [&](Index, std::span<const Index> basket) { sparse_.add(basket, 1); });
      sparse_.drain([&](Index other, std::uint32_t own) {
        if (own == dense_[other] && own > 1) dense_[other] = 0;
      });
    }
    std::erase_if(some, [&](Partner other) { return std::exchange(dense_[other.item], 0) == 0; });
  }

 private:
  const PairRows* rows_;
  detail::Accumulator<std::uint32_t> sparse_;
  std::vector<std::uint32_t> dense_;  // All 0 between calls.
  std::vector<Partner> partners_;
};

}  // namespace shoprec
