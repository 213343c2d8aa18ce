#include "shops.hpp"

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include <shoprec/evaluation/simulator.hpp>
#include <shoprec/fit.hpp>

namespace store_test {

using namespace shoprec;

namespace {

Recommender<> fit_simulated(const SimulationOptions& size, bool catalogue,
                            const FitOptions& options) {
  const SimulatedShop simulated(size);
  std::vector<Product<>> products;
  if (catalogue) {
    for (const Product<>& product : simulated.products()) products.push_back(product);
    products.front().aliases = {"variant"};
  }
  return fit(simulated.events(), products, options);
}

}  // namespace

Recommender<> train_shop(Method method, bool catalogue, std::size_t threads) {
  return fit_simulated({.events = 3000, .items = 60}, catalogue,
                       {.method = method,
                        .threads = threads,
                        .factors = FactorOptions{.factors = 8, .passes = 1, .negatives = 16}});
}

const Recommender<>& shop(Method method, bool catalogue) {
  static std::array<std::array<std::optional<Recommender<>>, 2>, methods.size()> shops;
  auto& kept = shops[static_cast<std::size_t>(method)][catalogue ? 1 : 0];
  if (!kept) kept = train_shop(method, catalogue, 1);
  return *kept;
}

const Recommender<>& tiny_shop() {
  static const Recommender<> tiny = fit_simulated({.events = 60, .items = 4, .categories = false},
                                                  false, {.method = Method::counts, .threads = 1});
  return tiny;
}

}  // namespace store_test
