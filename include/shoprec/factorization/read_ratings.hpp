#pragma once

#include <cstddef>
#include <ranges>
#include <string>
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

template <class Id, LogSource Events, AttributeSource Products>
  requires(!RatingSource<Events>)
NamedFactorization<Id> read_and_factorize(Events& events, Products& products,
                                          const ContentBoostedOptions& options, Workers& workers) {
  NamedFactorization<Id> out;
  CatalogueBuilder catalogue = read_products(products, out.items);
  ShopBuilder builder({});
  read_log(events, out.items, builder, [&](const auto& event, Index basket, bool has_user) {
    Index& visitor = builder.log().visitor_of(basket);
    if constexpr (requires { event.user; }) {
      if (has_user) visitor = out.visitors.user(event.user);
    }
    if constexpr (requires { event.session; }) {
      if (visitor == no_index) visitor = out.visitors.session(event.session);
    }
  });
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
  if constexpr (std::ranges::sized_range<Triples>) ratings.reserve(std::ranges::size(triples));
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
