#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/data/implicit_ratings.hpp>
#include <shoprec/data/shop.hpp>
#include <shoprec/ranking/model.hpp>
#include <shoprec/repeat_buying/fit_repeat_buying.hpp>
#include <shoprec/training/count_lists.hpp>
#include <shoprec/training/fit_options.hpp>
#include <shoprec/training/learn_demand.hpp>
#include <shoprec/training/learn_factors.hpp>
#include <shoprec/training/learn_likeness.hpp>
#include <shoprec/training/train_blend.hpp>

namespace shoprec {

namespace detail {

/// Method::counts and Method::paper. `baskets` is empty where the pairs were counted elsewhere.
inline void train_counts(const PairRows& rows, const SparseRows<Index>& baskets,
                         const FitOptions& options, Workers& workers, Model& model) {
  model.baskets = rows.baskets();
  list_bestsellers(model);
  learn_counts(rows, options, workers, model);
  if (model.method == Method::counts)
    model.likeness = learn_likeness(model.catalogue, baskets, workers);
}

inline void train_factors(const Log& log, std::span<const float> ratings, const FitOptions& options,
                          Workers& workers, Model& model) {
  const FactorOptions factors = factor_options_for(log, options);
  const PairRows rows(log, workers);
  model.baskets = rows.baskets();
  list_bestsellers(model);
  model.pairs = std::make_shared<PairTables>(PairTables{
      fit_repeat_buying(rows, options.repeat_buying, workers, {}, options.outlier_rule)});
  Sgd sgd = make_sgd(model.catalogue, factors, options.loss);
  sgd.run({&log.baskets, ratings, log.ordered}, factors.passes, workers);
  model.factors = sgd.factors();
}

inline Execution execution_of(const FitOptions& options) {
  return {options.threads, options.executor, options.progress};
}

}  // namespace detail

/// Trains on indices. `options.kinds` and `options.since` are for index_shop(), and unused here.
inline Model train(Log log, Catalogue catalogue, const LogSummary& summary,
                   const FitOptions& options = {}) {
  detail::require(log.baskets.size() > 0, "the log has no events");
  detail::require(catalogue.standing.size() == log.item_count, "the log has ", log.item_count,
                  " items, and the catalogue ", catalogue.standing.size());
  Workers workers(detail::execution_of(options));
  Model model{.method = options.method,
              .ordered = log.ordered,
              .catalogue = std::move(catalogue),
              .summary = summary,
              .ratings = learn_rating_scale(log, workers)};
  model.summary.entries = log.baskets.values.size();
  const bool by_counts = options.method == Method::counts || options.method == Method::paper;
  const std::vector<float> ratings = !by_counts && model.ratings.plain < 1
                                         ? implicit_ratings(log, model.ratings, workers)
                                         : std::vector<float>();
  // The rest of the log has had its say, and is most of its memory.
  log = {log.item_count, std::move(log.baskets), log.ordered, std::move(log.visitors)};
  if (by_counts) {
    detail::train_counts(PairRows(log, workers), log.baskets, options, workers, model);
    return model;
  }
  if (options.method == Method::factors) {
    detail::train_factors(log, ratings, options, workers, model);
  } else {
    detail::BlendTraining(log, ratings, options, workers, model).run();
  }
  return model;
}

/// Trains on pairs counted elsewhere. Method::automatic becomes Method::counts, since there are no
/// visits to learn a blend from.
inline Model train(const PairRows& rows, Catalogue catalogue, const LogSummary& summary,
                   const FitOptions& options = {}) {
  detail::require(options.method != Method::factors,
                  "the method factors needs a log, not pair counts");
  detail::require(options.kinds.empty() && !options.since,
                  "pair counts have no kinds or times to choose by");
  Workers workers(detail::execution_of(options));
  Model model{.method = options.method == Method::paper ? Method::paper : Method::counts,
              .catalogue = std::move(catalogue),
              .summary = summary};
  detail::train_counts(rows, {}, options, workers, model);
  return model;
}

}  // namespace shoprec
