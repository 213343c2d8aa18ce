#include <bundles/bundles.hpp>

#include <shoprec/fit.hpp>

namespace bundles {

shoprec::Recommender<std::string> learn(const std::vector<std::vector<std::string>>& orders) {
  return shoprec::fit(orders);
}

}  // namespace bundles
