#pragma once

#include <optional>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/data/item_ids.hpp>
#include <shoprec/ranking/model.hpp>
#include <shoprec/ranking/selection.hpp>

namespace shoprec {

/// The shop's own filters and rules. They apply before a list is cut. A pin must pass the
/// filters too, and a block beats a pin.
template <class Id>
struct Rules {
  std::optional<std::vector<Id>> only{};    ///< If given, no other item is recommended.
  std::vector<Id> exclude{};                ///< These are never recommended.
  std::vector<AttributeFilter> where{};     ///< An item must pass every one.
  std::vector<std::pair<Id, Id>> pins{};    ///< Once the first is seen, the second leads the list.
  std::vector<std::pair<Id, Id>> blocks{};  ///< Once the first is seen, the second is left out.
  std::vector<AttributeCap> caps{};         ///< Limits on items that share a value.
};

namespace detail {

/// Rules as given, and on one model's indices.
template <class Id>
struct AppliedRules {
  Rules<Id> given;
  Selection selection{};
  std::vector<Id> unknown{};

  AppliedRules(Rules<Id> rules, const ItemIds<Id>& ids, const Model& model)
      : given(std::move(rules)) {
    const std::size_t items = model.item_count();
    if (given.only || !given.exclude.empty() || !given.where.empty())
      selection.barred.assign(items, given.only.has_value());
    if (given.only) bar(*given.only, false, ids);
    bar(given.exclude, true, ids);
    for (const AttributeFilter& filter : given.where) {
      const AttributeTest passes(model.catalogue, filter);
      for (Index item = 0; item < items; ++item)
        selection.barred[item] = selection.barred[item] || !passes(item);
    }
    if (given.only || !given.where.empty()) {
      selection.allowed.emplace();
      for (Index item = 0; item < items; ++item) {
        if (!selection.barred[item] && model.offers(item)) selection.allowed->push_back(item);
      }
    }
    selection.pins = pair_rows(given.pins, ids);
    selection.blocks = pair_rows(given.blocks, ids);
    for (const auto& [name, most] : given.caps) {
      require(most >= 1, "the cap on '", name, "' must be at least 1");
      selection.caps.push_back({known_attribute(model.catalogue, name), most});
    }
  }

 private:
  Index find(const Id& id, const ItemIds<Id>& ids) {
    const Index item = ids.find(id);
    if (item == no_index) unknown.push_back(id);
    return item;
  }

  void bar(const std::vector<Id>& list, bool barred, const ItemIds<Id>& ids) {
    for (const Id& id : list) {
      if (const Index item = find(id, ids); item != no_index) selection.barred[item] = barred;
    }
  }

  SparseRows<Selection::Pair> pair_rows(const std::vector<std::pair<Id, Id>>& pairs,
                                        const ItemIds<Id>& ids) {
    std::vector<std::pair<Index, Index>> known;
    for (const auto& [item, related] : pairs) {
      const std::pair<Index, Index> pair{find(item, ids), find(related, ids)};
      if (pair.first != no_index && pair.second != no_index) known.push_back(pair);
    }
    return grouped<Selection::Pair>(known.empty() ? 0 : ids.size(), [&](const auto& emit) {
      for (Index order = 0; order < known.size(); ++order)
        emit(known[order].first, {known[order].second, order});
    });
  }
};

}  // namespace detail
}  // namespace shoprec
