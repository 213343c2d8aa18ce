#pragma once

#include <cstdint>

#include <shoprec/recommender.hpp>

/// What the page may say without giving one basket away. What fails here is left out of the file.
namespace report {

/// The fewest baskets behind a product's list, and behind a pair that is offered as a bundle.
inline constexpr std::uint32_t least_baskets = 3;

/// The list of a product from one basket is that basket, under any method, and so is the set of
/// lists that hold it. A rare product therefore has no list on the page, and stands in none.
inline bool is_rare(const shoprec::Model& model, shoprec::Index item) {
  return model.baskets[item] > 0 && model.baskets[item] < least_baskets;
}

/// Whether an entry may show. Under Method::counts a pair from one basket is an entry's only
/// reason, so it could be told even without its count.
inline bool may_show(const shoprec::Model& model, shoprec::Index item, std::uint32_t count) {
  return !is_rare(model, item) && (count != 1 || model.method != shoprec::Method::counts);
}

/// An entry's count, or 0 if it may be one visitor's doing. Only significant pairs are known to
/// come from two visitors.
inline std::uint32_t shown_count(const shoprec::Model& model, shoprec::Basis basis,
                                 std::uint32_t count) {
  const bool visitors_return = model.summary.visitors < model.summary.baskets;
  return count < 2 || (visitors_return && basis == shoprec::Basis::similar) ? 0 : count;
}

}  // namespace report
