#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/data/catalogue.hpp>
#include <shoprec/data/implicit_ratings.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/factorization/content_boosted_options.hpp>
#include <shoprec/factorization/factors.hpp>
#include <shoprec/factorization/sgd.hpp>

/// ContentBoostedMF on indices: from a log to R and A, and from those to factors.
namespace shoprec::detail {

/// R with a row for each visitor, oldest item first.
struct RatingRows {
  SparseRows<Index> items{};
  std::vector<float> values{};  // For each entry; if empty, every rating is 1.
};

struct Factorization {
  Factors factors{};
  RatingRows ratings{};
  RatingScale scale{};
  std::vector<Index> offered{};
  double loss = 0;

  /// Every offered item with its score.
  void score_offered(const float* visitor, std::vector<float>& scores, TopK& best) const {
    scores.resize(offered.size());
    factor_scores(factors, visitor, offered, scores.data());
    best.clear();
    for (std::size_t at = 0; at < offered.size(); ++at) best.offer(offered[at], scores[at]);
  }
};

/// A row for each of `visitors`, which may be empty. An item of several sessions becomes one entry
/// with its strongest kind and all its feedback, as in the paper's table ImpFeedback.
inline Log by_visitor(const Log& log, std::size_t visitors) {
  const SparseRows<Index> baskets = grouped<Index>(visitors, [&](const auto& emit) {
    for (Index basket = 0; basket < log.baskets.size(); ++basket) emit(log.visitor(basket), basket);
  });
  Log rows{.item_count = log.item_count, .ordered = log.ordered};
  for (const FeedbackColumn& column : log.feedback) rows.feedback.push_back({.name = column.name});
  std::vector<Index> entry_of(log.item_count, no_index);
  const auto add = [&](Index entry) {
    Index& at = entry_of[log.baskets.values[entry]];
    if (at == no_index || at < rows.baskets.starts.back()) {
      at = static_cast<Index>(rows.baskets.values.size());
      return copy_entry(log, entry, rows);
    }
    if (!rows.kinds.empty()) rows.kinds[at] = std::max(rows.kinds[at], log.kinds[entry]);
    for (std::size_t column = 0; column < rows.feedback.size(); ++column)
      add_to_total(rows.feedback[column].values[at], log.feedback[column].values[entry]);
  };
  for (std::size_t visitor = 0; visitor < visitors; ++visitor) {
    for (const Index basket : baskets[visitor]) {
      for (Index at = log.baskets.starts[basket]; at < log.baskets.starts[basket + 1]; ++at)
        add(at);
    }
    rows.baskets.end_row();
  }
  return rows;
}

/// Leaves category pages out. Visitors keep their numbers.
inline Log without_categories(Log log, std::span<const Standing> standing) {
  if (log.visitors.empty()) log.visitors = all_indices(log.baskets.size());
  return subset(log, [&](Index, Index entry) {
    return standing[log.baskets.values[entry]] != Standing::category;
  });
}

/// Fills in the factors, the loss and the offered items.
inline void run_sgd(const Ratings& ratings, AttributeMatrix attributes,
                    std::span<const Standing> standing, const ContentBoostedOptions& options,
                    Workers& workers, Factorization& out) {
  if (!options.extensions.attributes) attributes = {};
  Sgd sgd(standing.size(), std::move(attributes), ratings.items->size(), options.factors,
          options.loss);
  out.loss = sgd.run(ratings, options.factors.passes, workers);
  out.factors = sgd.factors();
  for (Index item = 0; item < standing.size(); ++item) {
    if (standing[item] == Standing::offered) out.offered.push_back(item);
  }
}

inline AttributeMatrix attributes_of(const Catalogue& catalogue, const FactorOptions& options) {
  return attribute_matrix(catalogue.features, catalogue.attribute_of.size(), options);
}

/// A learned visitor is one row of R. A visitor made of the items seen learns from each session.
inline Factorization factorize(Log log, std::size_t visitors, const Catalogue& catalogue,
                               const ContentBoostedOptions& options, Workers& workers) {
  if (!options.extensions.categories) log = without_categories(std::move(log), catalogue.standing);
  Log rows = by_visitor(log, visitors);
  const Log& taught = options.factors.visitor == VisitorVector::learned ? rows : log;
  Factorization out;
  std::vector<float> ratings;
  if (options.extensions.feedback) {
    out.scale = learn_rating_scale(taught);
    ratings = implicit_ratings(taught, out.scale);
    out.ratings.values = implicit_ratings(rows, out.scale);
  }
  run_sgd({&taught.baskets, ratings, log.ordered}, attributes_of(catalogue, options.factors),
          catalogue.standing, options, workers, out);
  out.ratings.items = std::move(rows.baskets);
  return out;
}

}  // namespace shoprec::detail
