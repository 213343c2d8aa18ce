#pragma once

#include <algorithm>
#include <cstddef>

#include <shoprec/core/error.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/factorization/sgd.hpp>
#include <shoprec/ranking/model.hpp>
#include <shoprec/training/fit_options.hpp>

namespace shoprec::detail {

/// The host's settings, or ones that suit the log. Alone, factors must be as good as they can be.
/// In the blend they add to what the counts say, and more passes hardly pay.
inline FactorOptions factor_options_for(const Log& log, const FitOptions& options) {
  const bool alone = options.method == Method::factors;
  FactorOptions chosen{.factors = alone ? 64U : 32U,
                       .learning_rate = 0.1F,
                       .negatives = alone ? 256U : 64U,
                       .most_per_basket = alone ? 64U : 24U};
  std::size_t slots = 1;
  for (std::size_t basket = 0; basket < log.baskets.size(); ++basket) {
    const std::size_t size = log.baskets[basket].size();
    slots += size < 2 ? 0 : std::min(size, chosen.most_per_basket);
  }
  chosen.passes = alone ? std::clamp<std::size_t>(4'000'000 / slots, 4, 10)
                        : std::clamp<std::size_t>(600'000 / slots, slots < 10'000'000 ? 2 : 1, 5);

  chosen = options.factors.value_or(chosen);
  chosen.seed = options.seed;
  chosen.check();
  require(chosen.visitor == VisitorVector::seen_items,
          "a recommender answers strangers, so its factors need VisitorVector::seen_items; "
          "ContentBoostedMF can learn visitors");
  return chosen;
}

inline Sgd make_sgd(const Catalogue& catalogue, const FactorOptions& options, const AnyLoss& loss) {
  return {catalogue.standing.size(),
          attribute_matrix(catalogue.features, catalogue.attribute_of.size(), options), 0, options,
          loss};
}

}  // namespace shoprec::detail
