#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <shoprec/data/product.hpp>
#include <shoprec/recommender.hpp>

namespace report_test {

using Shop = shoprec::Recommender<std::string>;

struct Event {
  std::string session{};
  std::string user{};
  std::string item{};
};

/// Collects visits, each by a new visitor unless one is named.
struct Visits {
  std::vector<Event> events{};

  Visits& add(std::size_t times, const std::vector<std::string>& items,
              const std::string& user = {}) {
    for (std::size_t time = 0; time < times; ++time) {
      const std::string number = std::to_string(events.size());
      for (const std::string& item : items)
        events.push_back({"session-" + number, user.empty() ? "user-" + number : user, item});
    }
    return *this;
  }
};

struct PairCount {
  std::string item{};
  std::string related{};
  unsigned count = 0;
};

Shop trained(const Visits& visits, shoprec::Method method,
             const std::vector<shoprec::Product<>>& catalogue = {});
Shop trained(const std::vector<PairCount>& pairs);

/// A small simulated shop with a catalogue, purchases and feedback, under the default method.
const Shop& simulated();

/// The item "x" has the partners of the worked example in Geyer-Schulz et al. 2001. "p8-0" is the
/// one with a count of 8. Every partner is in three more visits alone.
Visits worked_example();

/// The same ids around a model that `change` has edited.
template <class Change>
Shop changed(const Shop& shop, const Change& change) {
  shoprec::Model model = shop.model();
  change(model);
  return {shop.ids(), std::move(model)};
}

}  // namespace report_test
