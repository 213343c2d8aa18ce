#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <shoprec/core/top_k.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/data/catalogue.hpp>
#include <shoprec/data/implicit_ratings.hpp>
#include <shoprec/evaluation/evaluate.hpp>
#include <shoprec/evaluation/split.hpp>
#include <shoprec/factorization/factorize.hpp>

/// The variants of Peska and Vojtas 2014, section 5.
namespace shoprec::detail {

/// Every combination of the extensions that would change something, the baseline first.
inline std::vector<Extensions> possible_variants(const Log& log, const Catalogue& catalogue) {
  const bool pages = std::ranges::any_of(log.baskets.values, [&](Index item) {
    return catalogue.standing[item] == Standing::category;
  });
  const bool rated = std::ranges::any_of(implicit_ratings(log, learn_rating_scale(log)),
                                         [](float rating) { return rating < 1; });
  const bool described = !catalogue.features.values.empty();
  std::vector<Extensions> variants;
  for (unsigned bits = 0; bits < 8; ++bits) {
    const Extensions variant{(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
    if ((pages || !variant.categories) && (rated || !variant.feedback) &&
        (described || !variant.attributes))
      variants.push_back(variant);
  }
  return variants;
}

/// Ranks for each visitor of a split_halves() by that visitor's row of U.
inline Evaluation evaluate_variant(const Split& split, const Catalogue& catalogue,
                                   const ContentBoostedOptions& options, Workers& workers,
                                   const EvaluationOptions& measures) {
  const Factorization model =
      factorize(split.training, visitor_bound(split.training), catalogue, options, workers);
  struct Scratch {
    std::vector<float> scores;
    TopK best;
    std::vector<Scored> list;
  };
  PerWorker<Scratch> scratch(workers);
  const auto ranker = [&](const RankingQuery<>& query) {
    auto& [scores, best, list] = scratch[query.worker];
    model.score_offered(model.factors.visitors[query.visitor], scores, best);
    list.clear();
    best.take(best.size(), list);
    return std::span<const Scored>(list);
  };
  return evaluate(split, ranker, workers, measures);
}

}  // namespace shoprec::detail
