#include "shops.hpp"

#include <shoprec/evaluation/simulator.hpp>
#include <shoprec/fit.hpp>

namespace report_test {

Shop trained(const Visits& visits, shoprec::Method method,
             const std::vector<shoprec::Product<>>& catalogue) {
  return shoprec::fit(visits.events, catalogue, {.method = method, .threads = 1});
}

Shop trained(const std::vector<PairCount>& pairs) { return shoprec::fit(pairs, {.threads = 1}); }

const Shop& simulated() {
  static const shoprec::SimulatedShop source({.events = 3000, .items = 60});
  static const Shop shop = shoprec::fit(source.events(), source.products(), {.threads = 1});
  return shop;
}

Visits worked_example() {
  Visits visits;
  std::size_t count = 0;
  for (const int partners : {87, 17, 2, 5, 3, 1, 1, 1}) {
    ++count;
    for (int partner = 0; partner < partners; ++partner) {
      const std::string id = "p" + std::to_string(count) + "-" + std::to_string(partner);
      visits.add(count, {"x", id}).add(3, {id});
    }
  }
  return visits;
}

}  // namespace report_test
