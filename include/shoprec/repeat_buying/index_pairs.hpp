#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/id_table.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/data/catalogue.hpp>
#include <shoprec/data/index_shop.hpp>
#include <shoprec/data/item_ids.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/data/read_products.hpp>
#include <shoprec/data/sources.hpp>
#include <shoprec/repeat_buying/pair_rows.hpp>
#include <shoprec/repeat_buying/pair_table.hpp>

namespace shoprec {

/// Pairs counted elsewhere and a catalogue, on indices, beside the host's ids.
template <IdLike Id>
struct IndexedPairs {
  ItemIds<Id> items{};    ///< Numbered in the order of their ids.
  PairRows rows{};        ///< The counts, which it owns.
  Catalogue catalogue{};  ///< Has a row for every item, also where the host gave no catalogue.
  /// `events` are the table's rows. A table does not tell its baskets or visitors; they are 0.
  LogSummary summary{};
};

namespace detail {

/// Numbers variants apart from their products, since a pair's direction is that of the ids given.
template <class Id, PairCountSource Pairs>
PairTable read_pairs(Pairs& pairs, IdTable<Id>& ids, LogSummary& summary) {
  const auto name = [&](Index item) { return text(ids[item]); };
  std::vector<PairCount> counts;
  for (const auto& triple : pairs) {
    const Index item = ids.intern(ItemIds<Id>::checked(triple.item));
    const Index related = ids.intern(ItemIds<Id>::checked(triple.related));
    const auto count = static_cast<double>(triple.count);
    if (count < 0 || count > static_cast<double>(max_entries) || count != std::floor(count)) {
      fail("the count of the pair (", name(item), ", ", name(related), ") is ", count,
           ", not a whole number from 0 to ", max_entries);
    }
    counts.push_back({item, related, static_cast<std::uint32_t>(count)});
  }
  summary.events = counts.size();
  return {ids.size(), counts, name};
}

inline void survey_pairs(const PairRows& rows, const Catalogue& catalogue, bool has_catalogue,
                         LogSummary& summary) {
  for (std::size_t item = 0; item < rows.item_count(); ++item) {
    const bool listed = has_catalogue && catalogue.standing[item] != Standing::withdrawn;
    const bool seen = rows.baskets()[item] > 0;
    summary.entries += rows.baskets()[item];
    summary.items += seen ? 1 : 0;
    summary.products += listed ? 1 : 0;
    summary.listed += seen && listed ? 1 : 0;
  }
  require(summary.items > 0, "the table of pairs has no count above 0");
  require(!has_catalogue || summary.listed > 0, "the catalogue lists none of the table's ",
          summary.items, " items: do the two use the same ids?");
}

}  // namespace detail

/// Reads a catalogue and then a table of counts, once each. The counts of variants add up for
/// their product. See PairTable for what is refused.
template <PairCountSource Pairs, AttributeSource Products>
IndexedPairs<ItemId<Pairs>> index_pairs(Pairs&& pairs, Products&& products) {
  IndexedPairs<ItemId<Pairs>> out;
  detail::CatalogueBuilder catalogue = detail::read_products(products, out.items);
  const bool has_catalogue = !catalogue.empty();
  IdTable<ItemId<Pairs>> given;
  const PairTable table = detail::read_pairs(pairs, given, out.summary);
  std::vector<Index> item_of(given.size());
  for (Index id = 0; id < given.size(); ++id) item_of[id] = out.items.intern(given[id]);
  const std::vector<Index> renumbered = out.items.sort();
  for (Index& item : item_of) item = renumbered[item];
  out.rows = PairRows(table.merged(item_of, out.items.size()));
  out.catalogue = std::move(catalogue).finish(renumbered);
  detail::survey_pairs(out.rows, out.catalogue, has_catalogue, out.summary);
  return out;
}

/// Reads a table of counts that has no catalogue.
template <PairCountSource Pairs>
IndexedPairs<ItemId<Pairs>> index_pairs(Pairs&& pairs) {
  return index_pairs(std::forward<Pairs>(pairs), no_catalogue<ItemId<Pairs>>);
}

}  // namespace shoprec
