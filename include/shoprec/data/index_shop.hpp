#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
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
inline constexpr std::span<const Product<Id>, 0> no_catalogue{};

namespace detail {

/// Adds events to a log, and numbers their items in batches: see IdTable::find_each().
template <class Id>
class EventAdder {
 public:
  EventAdder(ItemIds<Id>& items, LogBuilder& log) : items_(&items), log_(&log) {}

  template <IdLike Given>
  void add(Index basket, const Given& item, std::optional<double> time, Kind kind) {
    waiting_.push_back(ItemIds<Id>::checked(item));
    log_->add(basket, no_index, time, kind);
    if (waiting_.size() == 256) flush();
  }

  /// Must follow the last event.
  void flush() {
    const std::span<Index> found = log_->last_items(waiting_.size());
    items_->ids.find_each(waiting_, found);
    for (std::size_t at = 0; at < found.size(); ++at) {
      if (found[at] == no_index) found[at] = items_->intern(waiting_[at]);
    }
    waiting_.clear();
  }

 private:
  ItemIds<Id>* items_;
  LogBuilder* log_;
  typename IdTable<Id>::List waiting_;
};

/// Stands for an event of a SessionSource, whose baskets have only their places.
struct BasketPlace {
  Index session;
};

/// Calls `note(event, basket, has_user)` for each event that counts.
template <class Id, EventSource Events, class Note>
void read_log(Events& events, ItemIds<Id>& items, ShopBuilder& builder, const Note& note) {
  VisitorNumbers sessions;
  VisitorNumbers users;
  LogBuilder& log = builder.log();
  EventAdder<Id> adder(items, log);
  for (const auto& event : events) {
    const std::optional<double> time = time_of(event);
    const Kind kind = builder.admit(kind_name_of(event), time);
    if (kind == Kind::none) continue;
    Index session = no_index;
    Index user = no_index;
    if constexpr (requires { event.session; }) session = sessions(event.session);
    if constexpr (requires { event.user; }) user = users(event.user);
    require(session != no_index || user != no_index, "an event has neither a session nor a user");
    const Index basket = log.basket(session, user);
    adder.add(basket, event.item, time, kind);
    note(event, basket, user != no_index);
    for_each_feedback(event,
                      [&](std::string_view name, double value) { log.add_feedback(name, value); });
  }
  adder.flush();
}

template <class Id, SessionSource Baskets, class Note>
  requires(!EventSource<Baskets>)
void read_log(Baskets& baskets, ItemIds<Id>& items, ShopBuilder& builder, const Note& note) {
  LogBuilder& log = builder.log();
  EventAdder<Id> adder(items, log);
  Index session = 0;
  for (auto&& basket : baskets) {
    for (const auto& item : basket) {
      const Kind kind = builder.admit({}, std::nullopt);
      if (kind == Kind::none) continue;
      const Index number = log.basket(session, no_index);
      adder.add(number, item, std::nullopt, kind);
      note(BasketPlace{session}, number, false);
    }
    ++session;
  }
  adder.flush();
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
  const auto no_note = [](const auto&, Index, bool) {};
  if constexpr (std::is_same_v<const std::remove_cvref_t<Products>,
                               decltype(no_catalogue<ItemId<Events>>)>) {
    detail::read_log(events, out.items, builder, no_note);
    out.shop = std::move(builder).finish(out.items.sort());
  } else {
    detail::CatalogueBuilder catalogue = detail::read_products(products, out.items);
    detail::read_log(events, out.items, builder, no_note);
    out.shop = std::move(builder).finish(out.items.sort(), std::move(catalogue));
  }
  return out;
}

/// Reads a log that has no catalogue.
template <LogSource Events>
IndexedShop<ItemId<Events>> index_shop(Events&& events, LogOptions options = {}) {
  return index_shop(std::forward<Events>(events), no_catalogue<ItemId<Events>>, std::move(options));
}

}  // namespace shoprec
