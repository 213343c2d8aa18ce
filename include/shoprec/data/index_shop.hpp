#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include <shoprec/core/error.hpp>
#include <shoprec/data/event_members.hpp>
#include <shoprec/data/item_ids.hpp>
#include <shoprec/data/read_products.hpp>
#include <shoprec/data/shop.hpp>
#include <shoprec/data/sources.hpp>

namespace shoprec {

/// A Shop beside the host's ids of its items. It holds no session or user id.
template <IdLike Id>
struct IndexedShop {
  ItemIds<Id> items{};  ///< Numbered in the order of their ids.
  Shop shop{};          ///< The log and the catalogue.
};

/// The catalogue of a shop that has none.
template <class Id>
inline constexpr std::span<const Product<Id>> no_catalogue{};

namespace detail {

template <class Id, EventSource Events>
void read_log(Events& events, ItemIds<Id>& items, ShopBuilder& builder) {
  VisitorNumbers sessions;
  VisitorNumbers users;
  LogBuilder& log = builder.log();
  for (const auto& event : events) {
    const std::optional<double> time = time_of(event);
    const Kind kind = builder.admit(kind_name_of(event), time);
    if (kind == Kind::none) continue;
    Index session = no_index;
    Index user = no_index;
    if constexpr (requires { event.session; }) session = sessions(event.session);
    if constexpr (requires { event.user; }) user = users(event.user);
    require(session != no_index || user != no_index, "an event has neither a session nor a user");
    log.add(log.basket(session, user), items.intern(event.item), time, kind);
    for_each_feedback(event,
                      [&](std::string_view name, double value) { log.add_feedback(name, value); });
  }
}

template <class Id, SessionSource Baskets>
  requires(!EventSource<Baskets>)
void read_log(Baskets& baskets, ItemIds<Id>& items, ShopBuilder& builder) {
  LogBuilder& log = builder.log();
  Index session = 0;
  for (auto&& basket : baskets) {
    for (const auto& item : basket) {
      const Kind kind = builder.admit({}, std::nullopt);
      if (kind != Kind::none)
        log.add(log.basket(session, no_index), items.intern(item), std::nullopt, kind);
    }
    ++session;
  }
}

}  // namespace detail

/// Either form of a log.
template <class S>
concept LogSource = EventSource<S> || SessionSource<S>;

/// Reads a catalogue and then a log, once each. An event that names a variant counts for its
/// product.
template <LogSource Events, AttributeSource Products>
IndexedShop<ItemId<Events>> index_shop(Events&& events, Products&& products,
                                       LogOptions options = {}) {
  IndexedShop<ItemId<Events>> out;
  detail::ShopBuilder builder(std::move(options));
  detail::CatalogueBuilder catalogue = detail::read_products(products, out.items);
  detail::read_log(events, out.items, builder);
  out.shop = std::move(builder).finish(out.items.sort(), std::move(catalogue));
  return out;
}

/// Reads a log that has no catalogue.
template <LogSource Events>
IndexedShop<ItemId<Events>> index_shop(Events&& events, LogOptions options = {}) {
  return index_shop(std::forward<Events>(events), no_catalogue<ItemId<Events>>, std::move(options));
}

}  // namespace shoprec
