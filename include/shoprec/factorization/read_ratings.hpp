#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/id_table.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/data/index_shop.hpp>
#include <shoprec/factorization/factorize.hpp>

/// Reads the host's sources for ContentBoostedMF, which unlike a Recommender knows its visitors.
namespace shoprec::detail {

/// Numbers visitors by the text of their ids. User 7 is not session 7.
class KnownVisitors {
 public:
  [[nodiscard]] std::size_t size() const { return keys_.size(); }

  /// The user with this id, else the session, else no_index.
  template <IdLike Given>
  [[nodiscard]] Index find(const Given& id) const {
    const Index user = keys_.find(text('u', id));
    return user == no_index ? keys_.find(text('s', id)) : user;
  }
  template <class Given>
  Index user(const Given& id) {
    return intern('u', id);
  }
  template <class Given>
  Index session(const Given& id) {
    return intern('s', id);
  }

 private:
  template <class Given>
  Index intern(char role, const Given& id) {
    if constexpr (is_optional<Given>) {
      return intern(role, *id);
    } else {
      return keys_.intern(text(role, id));
    }
  }

  IdTable<std::string> keys_;
};

template <class Id>
struct NamedFactorization {
  ItemIds<Id> items{};
  KnownVisitors visitors{};
  Factorization model{};
};

/// Builds a Shop whose visitors have the numbers of a KnownVisitors. A Log sorts its baskets and
/// forgets whose they are, so each carries its number through the builder in a column of feedback,
/// as the bits of a normal float.
class VisitorLogBuilder {
 public:
  template <class Id, class Event>
  void add(const Event& event, ItemIds<Id>& items, KnownVisitors& known) {
    const std::optional<double> time = time_of(event);
    const Kind kind = builder_.admit(kind_name_of(event), time);
    if (kind == Kind::none) return;
    Index session = no_index;
    Index user = no_index;
    if constexpr (requires { event.session; }) session = sessions_(event.session);
    if constexpr (requires { event.user; }) user = users_(event.user);
    require(session != no_index || user != no_index, "an event has neither a session nor a user");
    LogBuilder& log = builder_.log();
    const Index basket = log.basket(session, user);
    log.add(basket, items.intern(event.item), time, kind);
    for_each_feedback(event,
                      [&](std::string_view name, double value) { log.add_feedback(name, value); });
    if (basket == owners_.size()) {
      log.add_feedback(column, std::bit_cast<float>(basket + least_normal));
      owners_.push_back(no_index);
    }
    if constexpr (requires { event.user; }) {
      if (user != no_index) owners_[basket] = known.user(event.user);
    }
    if constexpr (requires { event.session; }) {
      if (owners_[basket] == no_index) owners_[basket] = known.session(event.session);
    }
  }

  Shop finish(std::span<const Index> renumbered, CatalogueBuilder products) && {
    Shop shop = std::move(builder_).finish(renumbered, std::move(products));
    Log& log = shop.log;
    const auto tags = std::ranges::find(log.feedback, column, &FeedbackColumn::name);
    log.visitors.clear();
    for (const float tag : tags->values) {
      if (!std::isnan(tag))
        log.visitors.push_back(owners_[std::bit_cast<Index>(tag) - least_normal]);
    }
    log.feedback.erase(tags);
    return shop;
  }

 private:
  static constexpr std::string_view column = "\n";
  static constexpr Index least_normal = 1U << 23U;

  ShopBuilder builder_{{}};
  VisitorNumbers sessions_;
  VisitorNumbers users_;
  std::vector<Index> owners_;  // For each basket.
};

template <class Item>
struct BasketEvent {
  std::size_t session;
  const Item& item;
};

template <class Id, LogSource Events, AttributeSource Products>
  requires(!RatingSource<Events>)
NamedFactorization<Id> read_and_factorize(Events& events, Products& products,
                                          const ContentBoostedOptions& options, Workers& workers) {
  NamedFactorization<Id> out;
  CatalogueBuilder catalogue = read_products(products, out.items);
  VisitorLogBuilder builder;
  if constexpr (EventSource<Events>) {
    for (const auto& event : events) builder.add(event, out.items, out.visitors);
  } else {
    std::size_t session = 0;
    for (auto&& basket : events) {
      for (const auto& item : basket)
        builder.add(BasketEvent<ElementOf<decltype(basket)>>{session, item}, out.items,
                    out.visitors);
      ++session;
    }
  }
  Shop shop = std::move(builder).finish(out.items.sort(), std::move(catalogue));
  out.model = factorize(std::move(shop.log), out.visitors.size(), shop.catalogue, options, workers);
  return out;
}

template <class Id, RatingSource Triples, AttributeSource Products>
NamedFactorization<Id> read_and_factorize(Triples& triples, Products& products,
                                          const ContentBoostedOptions& options, Workers& workers) {
  NamedFactorization<Id> out;
  CatalogueBuilder listed = read_products(products, out.items);
  std::vector<GivenRating> ratings;
  for (const auto& triple : triples) {
    ratings.push_back({out.visitors.user(triple.visitor), out.items.intern(triple.item),
                       static_cast<float>(triple.rating)});
  }
  const std::vector<Index> renumbered = out.items.sort();
  for (GivenRating& given : ratings) given.item = renumbered[given.item];
  const Catalogue catalogue = std::move(listed).finish(renumbered);
  out.model = factorize(ratings, out.visitors.size(), attributes_of(catalogue, options.factors),
                        catalogue.standing, options, workers);
  return out;
}

}  // namespace shoprec::detail
