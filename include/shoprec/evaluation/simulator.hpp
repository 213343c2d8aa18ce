#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/data/product.hpp>
#include <shoprec/data/sources.hpp>
#include <shoprec/evaluation/generated.hpp>
#include <shoprec/evaluation/simulated_catalogue.hpp>
#include <shoprec/evaluation/simulated_event.hpp>
#include <shoprec/evaluation/simulated_visits.hpp>

namespace shoprec {

/// The most products of a simulated shop.
inline constexpr std::size_t max_simulated_items = 10'000'000;

/// The defaults have the size of the travel agency in Peska and Vojtas 2014, section 3.
struct SimulationOptions {
  std::size_t events = 120'000;  ///< The exact length of the log.
  std::size_t items = 2'000;     ///< Products; category pages come on top.
  bool categories = true;        ///< Whether there are category pages: just over half the log.
  bool feedback = true;          ///< Whether views carry simulated_feedback_names.
  std::uint64_t seed = 1;        ///< One seed gives one shop.
};

/// A made-up travel agency with disloyal visitors: most come once, see one to three tours and buy
/// nothing. Each wants a destination, a type of tour, a level of luxury, and a style that no
/// attribute shows. The better a tour suits, the likelier a view, high feedback and a purchase.
///
/// Both sources are made as they are read, so memory does not grow with the log. They can be
/// read any number of times, also after the shop is gone.
class SimulatedShop {
 public:
  /// Throws if a size is out of range.
  explicit SimulatedShop(const SimulationOptions& options = {}) : options_(options) {
    detail::require(options.events >= 1 && options.events <= max_entries,
                    "events must be from 1 to ", max_entries, ", not ", options.events);
    detail::require(options.items >= 1 && options.items <= max_simulated_items,
                    "items must be from 1 to ", max_simulated_items, ", not ", options.items);
    offer_ =
        std::make_shared<detail::agency::Offer>(options.seed, options.items, options.categories);
  }

  /// The log, session by session: an EventSource of SimulatedEvent.
  [[nodiscard]] auto events() const {
    return detail::Generated<SimulatedEvent, detail::agency::Visits>(
        {offer_, options_.seed, options_.events, options_.feedback});
  }

  /// The tours and then the category pages: an AttributeSource of Product. A tour has the texts
  /// type, country, destination, board and transport, the list facilities, and the numbers stars,
  /// nights and price, in that order. A page has some of the first three.
  [[nodiscard]] auto products() const { return detail::Generated<Product<>, Listing>({offer_}); }

 private:
  struct Listing {
    std::shared_ptr<const detail::agency::Offer> offer;
    Index next = 0;

    void fill(std::vector<Product<>>& batch) {
      if (next < offer->ids().size()) batch.push_back(offer->product(next++));
    }
  };

  SimulationOptions options_;
  std::shared_ptr<const detail::agency::Offer> offer_;
};

static_assert(EventSource<decltype(SimulatedShop().events())>);
static_assert(AttributeSource<decltype(SimulatedShop().products())>);

}  // namespace shoprec
