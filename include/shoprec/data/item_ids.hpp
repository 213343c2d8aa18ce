#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/id_table.hpp>
#include <shoprec/core/index.hpp>

namespace shoprec {

/// The longest id, in bytes.
inline constexpr std::size_t max_id_bytes = 4096;

/// The host's ids of the items, and the other names under which it may ask for them.
template <IdLike Id>
struct ItemIds {
  IdTable<Id> ids{};             ///< For each item, its id.
  IdTable<Id> aliases{};         ///< The ids of variants.
  std::vector<Index> aliased{};  ///< For each alias, its item.

  /// The number of items.
  [[nodiscard]] std::size_t size() const { return ids.size(); }
  /// The id of an item.
  [[nodiscard]] IdView<Id> operator[](Index item) const { return ids[item]; }

  /// The item with this id or alias, or no_index. An integer that Id cannot hold is unknown.
  template <IdLike Given>
  [[nodiscard]] Index find(const Given& id) const {
    static_assert(Text<Given> == Text<Id>, "shoprec: string ids and integer ids do not mix");
    if constexpr (!Text<Id>) {
      if (!std::in_range<Id>(id)) return no_index;
    }
    const auto view = static_cast<IdView<Id>>(id);
    const Index item = ids.find(view);
    if (item != no_index || aliased.empty()) return item;
    const Index alias = aliases.find(view);
    return alias == no_index ? no_index : aliased[alias];
  }

  /// The item with this id or alias, which is added if it is new.
  template <IdLike Given>
  Index intern(const Given& id) {
    const Index item = find(id);
    return item == no_index ? ids.intern(checked(id)) : item;
  }

  /// The id as it is looked up. Throws if it cannot be an item's id.
  template <IdLike Given>
  static IdView<Id> checked(const Given& id) {
    if constexpr (Text<Id>) {
      const std::string_view view = id;
      detail::require(!view.empty(), "an item's id is empty");
      detail::require(view.size() <= max_id_bytes, "an item's id is longer than ", max_id_bytes,
                      " bytes");
    } else {
      detail::require(std::in_range<Id>(id), "the id ", id,
                      " does not fit the type of the log's ids");
    }
    return static_cast<IdView<Id>>(id);
  }

  /// Numbers the items and aliases in the order of their ids, so that nothing depends on the
  /// order in which they came. Returns each item's new index.
  std::vector<Index> sort() {
    std::vector<Index> renumbered(size());
    ItemIds sorted;
    for (const Index item : ids.sorted_order()) renumbered[item] = sorted.ids.intern(ids[item]);
    for (const Index alias : aliases.sorted_order()) {
      sorted.aliases.intern(aliases[alias]);
      sorted.aliased.push_back(renumbered[aliased[alias]]);
    }
    *this = std::move(sorted);
    return renumbered;
  }
};

}  // namespace shoprec
