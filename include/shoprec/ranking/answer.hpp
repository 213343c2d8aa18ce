#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/ranking/basis.hpp>

namespace shoprec {

/// Why an item was recommended, as data.
template <class Id>
struct Reason {
  std::optional<Id> because{};  ///< The seen item that contributed most; none for filler and pins.
  std::uint32_t count = 0;      ///< The baskets that hold both; 0 if the pair was too weak to keep.
  double expected = 0;          ///< The count that the two items' popularity explains.
  std::vector<std::pair<std::string, std::string>> shared{};  ///< Attributes and values of both.

  /// Whether both are the same.
  friend bool operator==(const Reason&, const Reason&) = default;
};

/// One entry of a list.
template <class Id>
struct Recommendation {
  Id item{};                           ///< The host's id.
  float score = 0;                     ///< Higher is better. Its scale depends on the method.
  Basis basis = Basis::popular;        ///< Why it is there.
  std::optional<Reason<Id>> reason{};  ///< If ListOptions::reasons asked for it.

  /// Whether both are the same.
  friend bool operator==(const Recommendation&, const Recommendation&) = default;
};

/// A list, best first. It owns its contents, so it may outlive the recommender.
template <class Id>
struct Answer {
  std::vector<Recommendation<Id>> entries{};  ///< The list.
  /// The ids in the query that the model does not know, and skipped. An integer is converted to Id.
  std::vector<Id> unknown{};

  /// The first entry.
  [[nodiscard]] auto begin() const { return entries.begin(); }
  /// Past the last entry.
  [[nodiscard]] auto end() const { return entries.end(); }
  /// The number of entries.
  [[nodiscard]] std::size_t size() const { return entries.size(); }
  /// Whether there are none.
  [[nodiscard]] bool empty() const { return entries.empty(); }
  /// The entry at a place, from 0.
  const Recommendation<Id>& operator[](std::size_t place) const { return entries[place]; }
  /// Whether both are the same.
  friend bool operator==(const Answer&, const Answer&) = default;
};

/// A count that no list reaches.
inline constexpr std::size_t all_items = ~std::size_t{0};

/// How the host's own list is ranked. By default none of it is cut or hidden.
struct RankOptions {
  std::size_t count = all_items;  ///< See ListOptions.
  bool significant = false;       ///< See ListOptions.
  bool include_seen = true;       ///< See ListOptions.
  bool reasons = false;           ///< See ListOptions.
};

/// What kind of list is wanted.
struct ListOptions {
  std::size_t count = 10;     ///< k: the list has min(k, eligible) items.
  bool significant = false;   ///< Only pins and pairs beyond popularity; k is then a ceiling.
  bool include_seen = false;  ///< Whether a visit's own items are eligible.
  bool reasons = false;       ///< Whether each entry gets its Reason.

  /// The same list, drawn from the host's own.
  operator RankOptions() const { return {count, significant, include_seen, reasons}; }
};

/// The host's own test of an item, such as a stock check. It may be asked about an item again.
template <class F, class Id>
concept ItemFilter = std::predicate<const F&, IdView<Id>> || std::predicate<const F&, const Id&>;

/// The filter that passes everything.
struct AnyItem {
  /// Always true.
  bool operator()(const auto& /*item*/) const { return true; }
};
static_assert(ItemFilter<AnyItem, std::string>);

}  // namespace shoprec
