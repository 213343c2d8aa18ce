#pragma once

#include <ranges>
#include <utility>

#include <shoprec/data/index_shop.hpp>
#include <shoprec/data/sources.hpp>
#include <shoprec/recommender.hpp>
#include <shoprec/repeat_buying/index_pairs.hpp>
#include <shoprec/training/fit_options.hpp>
#include <shoprec/training/train.hpp>

namespace shoprec {

namespace detail {

/// Says what a wrong type lacks in one line, where a failed concept would take a page.
template <class Events>
consteval bool is_log() {
  if constexpr (!LogSource<Events> && !PairCountSource<Events>) {
    static_assert(HasItem<ElementOf<Events>>,
                  "shoprec::fit: an event needs a member `item`, a string or an integer");
    static_assert(HasVisitor<ElementOf<Events>>,
                  "shoprec::fit: an event needs a member `session` or `user`");
  }
  return LogSource<Events> || PairCountSource<Events>;
}

template <class Products>
consteval bool is_catalogue() {
  static_assert(HasItem<ElementOf<Products>>,
                "shoprec::fit: a product needs a member `item`, a string or an integer");
  static_assert(HasAttributes<ElementOf<Products>>,
                "shoprec::fit: a product needs a member `attributes`, a range of names and values");
  return AttributeSource<Products>;
}

}  // namespace detail

/// Trains on an EventSource, a SessionSource or a PairCountSource, and an AttributeSource. Each is
/// read once, and nothing of them is kept. Returns a Recommender for the type of the log's ids.
/// An item that the catalogue does not list teaches and is not recommended.
/// Throws Error for bad input or options, and Cancelled if the progress callback asks.
template <std::ranges::input_range Events, std::ranges::input_range Products>
[[nodiscard]] auto fit(Events&& events, Products&& catalogue, const FitOptions& options = {}) {
  if constexpr (!detail::is_log<Events>() || !detail::is_catalogue<Products>()) {
    return;
  } else if constexpr (LogSource<Events>) {
    auto [ids, shop] = index_shop(events, catalogue, {options.kinds, options.since});
    return Recommender(std::move(ids), train(std::move(shop.log), std::move(shop.catalogue),
                                             shop.summary, options));
  } else {
    auto pairs = index_pairs(events, catalogue);
    return Recommender(std::move(pairs.items),
                       train(pairs.rows, std::move(pairs.catalogue), pairs.summary, options));
  }
}

/// The same for a shop that has no catalogue.
template <std::ranges::input_range Events>
[[nodiscard]] auto fit(Events&& events, const FitOptions& options = {}) {
  if constexpr (detail::is_log<Events>()) return fit(events, no_catalogue<ItemId<Events>>, options);
}

}  // namespace shoprec
