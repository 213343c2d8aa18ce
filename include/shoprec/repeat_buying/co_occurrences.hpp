#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <shoprec/core/execution.hpp>
#include <shoprec/core/id_table.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/core/sort.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/data/item_ids.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/repeat_buying/fit_repeat_buying.hpp>
#include <shoprec/repeat_buying/pair_rows.hpp>

namespace shoprec {

/// A partner under the host's id, which is valid as long as the CoOccurrences or a copy of them.
template <IdLike Id>
struct CoOccurrence {
  IdView<Id> item{};        ///< The partner.
  std::uint32_t count = 0;  ///< The baskets that hold both.

  /// Whether both are the same.
  friend bool operator==(const CoOccurrence&, const CoOccurrence&) = default;
};

/// The pair counts of a log, in the host's ids: constant, cheap to copy and safe on any number of
/// threads. It keeps the baskets and counts a row when asked, so read many with for_each_row().
template <IdLike Id>
class CoOccurrences {
 public:
  using Row = std::vector<CoOccurrence<Id>>;  ///< An item's partners.

  /// Takes over a log and the ids of its items, as index_shop() makes them.
  CoOccurrences(ItemIds<Id> items, Log log, const LogSummary& summary = {},
                const Execution& execution = {}) {
    auto state = std::make_shared<State>(State{std::move(items), std::move(log), summary});
    Workers workers(execution);
    state->rows = PairRows(state->log, workers);
    state_ = std::move(state);
  }

  /// Translates between ids and the indices of rows() and fit().
  [[nodiscard]] const ItemIds<Id>& items() const { return state_->items; }
  /// The same counts on indices.
  [[nodiscard]] const PairRows& rows() const { return state_->rows; }
  /// What was counted, and how many baskets were set aside as crawlers'.
  [[nodiscard]] const LogSummary& summary() const { return state_->summary; }

  /// The baskets that hold an item; 0 for an unknown one.
  template <IdLike Given>
  [[nodiscard]] std::uint32_t baskets(const Given& id) const {
    const Index item = items().find(id);
    return item == no_index ? 0 : rows().baskets()[item];
  }

  /// The baskets that hold both items; 0 if either is unknown.
  template <IdLike First, IdLike Second>
  [[nodiscard]] std::uint32_t count(const First& first, const Second& second) const {
    const Index a = items().find(first);
    const Index b = items().find(second);
    return a == no_index || b == no_index ? 0 : rows().count(a, b);
  }

  /// An item's partners, the highest count first and then by id; none for an unknown item.
  template <IdLike Given>
  [[nodiscard]] Row partners(const Given& id) const {
    const Index item = items().find(id);
    if (item == no_index) return {};
    PairRows::Reader reader(rows());
    std::vector<std::uint64_t> keys;
    for (const auto [other, count] : reader.partners(item)) {
      keys.push_back((std::uint64_t{~count} << 32U) | other);
    }
    detail::sort_values(keys);
    Row row;
    row.reserve(keys.size());
    for (const std::uint64_t key : keys) {
      row.push_back({items()[static_cast<Index>(key)], ~static_cast<std::uint32_t>(key >> 32U)});
    }
    return row;
  }

  /// Calls `visit(id, partners)` for every item, from several threads at once. The partners are
  /// in no order, and valid during the call.
  template <std::invocable<IdView<Id>, const Row&> Visit>
  void for_each_row(const Visit& visit, const Execution& execution = {}) const {
    Workers workers(execution);
    detail::PerWorker<PairRows::Reader> readers(workers, rows());
    detail::PerWorker<Row> named(workers);
    const auto count_rows = [&](std::size_t begin, std::size_t end, std::size_t worker) {
      Row& row = named[worker];
      for (auto item = static_cast<Index>(begin); item < end; ++item) {
        row.clear();
        for (const auto [other, count] : readers[worker].partners(item)) {
          row.push_back({items()[other], count});
        }
        visit(items()[item], std::as_const(row));
      }
    };
    workers.for_each("counting pairs", items().size(), 16, count_rows);
  }

  /// Paper 1's model of these counts, on the indices of items().
  [[nodiscard]] RepeatBuyingModel fit(const RepeatBuyingOptions& options = {},
                                      const Execution& execution = {},
                                      const AnyOutlierRule& own_rule = {}) const {
    Workers workers(execution);
    return fit_repeat_buying(rows(), options, workers, {}, own_rule);
  }

 private:
  struct State {
    ItemIds<Id> items;
    Log log;
    LogSummary summary;
    PairRows rows{};
  };
  std::shared_ptr<const State> state_;
};

}  // namespace shoprec
