#pragma once

#include <utility>
#include <vector>

#include <shoprec/data/read_products.hpp>
#include <shoprec/recommender.hpp>
#include <shoprec/training/extend.hpp>

namespace shoprec {

/// A recommender that also has these products, ranked by their attributes, without retraining.
/// A product that it has already gets the attributes, title and availability given, but a
/// category page stays one. Rules carry over, and `shop` is left as it is.
template <IdLike Id, AttributeSource Products>
[[nodiscard]] Recommender<Id> add_products(const Recommender<Id>& shop, Products&& products) {
  ItemIds<Id> ids = shop.ids();
  detail::CatalogueBuilder builder = detail::read_products(products, ids);
  if (builder.empty()) return shop;
  const std::vector<Index> changed = builder.items();
  Catalogue catalogue = std::move(builder).finish(all_indices(ids.size()), shop.model().catalogue);
  const Recommender<Id> grown(std::move(ids),
                              detail::extended(shop.model(), std::move(catalogue), changed));
  return shop.rules() == nullptr ? grown : grown.with(*shop.rules());
}

}  // namespace shoprec
