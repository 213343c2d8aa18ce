#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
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
  FactorOptions settings{};
  Factors factors{};
  RatingRows ratings{};
  RatingScale scale{};
  std::vector<Index> offered{};
  std::vector<bool> ignored{};  // For each item, whether it is a category page that was left out.
  double loss = 0;

  /// Writes a known visitor's vector.
  void vector_of(Index visitor, float* out) const {
    if (factors.visitors.size() > 0) {
      std::copy_n(factors.visitors[visitor], factors.visitors.width, out);
      return;
    }
    std::vector<Scored> seen;
    for (Index at = ratings.items.starts[visitor]; at < ratings.items.starts[visitor + 1]; ++at) {
      seen.push_back({ratings.items.values[at],
                      weight_of_rating(ratings.values.empty() ? 1 : ratings.values[at])});
    }
    visitor_vector(factors, seen, out);
  }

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

/// Ratings c times as large take the same steps at eta / c and lambda * c. Unscaled, the small
/// ratings of feedback would be outweighed by the penalty.
inline void scale_to_ratings(std::span<const float> ratings, FactorOptions& settings) {
  double squares = 0;
  for (const double rating : ratings) squares += rating * rating;
  if (squares == 0) return;
  const auto size = static_cast<float>(std::sqrt(squares / static_cast<double>(ratings.size())));
  settings.learning_rate /= size;
  settings.regularization *= size;
}

/// Fills in all but the ratings and their scale. Equation 3 sums over a visitor's items, so the
/// rate that it bears falls with the longest row and with the attributes that items share.
inline void run_sgd(const Ratings& ratings, AttributeMatrix attributes,
                    std::span<const Standing> standing, const ContentBoostedOptions& options,
                    Workers& workers, Factorization& out) {
  if (!options.extensions.attributes) attributes = {};
  out.settings = options.factors;
  if (options.adapt) scale_to_ratings(ratings.values, out.settings);
  for (int tries = options.adapt ? 24 : 1; tries-- > 0;) {
    try {
      Sgd sgd(standing.size(), attributes, ratings.items->size(), out.settings, options.loss);
      out.loss = sgd.run(ratings, out.settings.passes, workers);
      out.factors = sgd.factors();
      break;
    } catch (const Diverged&) {
      if (tries == 0) throw;
      out.settings.learning_rate /= 2;
    }
  }
  for (Index item = 0; item < standing.size(); ++item) {
    if (standing[item] == Standing::offered) out.offered.push_back(item);
    out.ignored.push_back(standing[item] == Standing::category && !options.extensions.categories);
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

struct GivenRating {
  Index visitor;
  Index item;
  float rating;
};

/// Ratings that weigh a loss or a visitor's sum cannot be negative; plain targets can.
inline void check_rating(float rating, const ContentBoostedOptions& options) {
  require(std::isfinite(rating), "a rating is ", rating, ", not a finite number");
  require(rating >= 0 ||
              (options.factors.visitor == VisitorVector::learned && !options.loss.is_softmax()),
          "a rating is ", rating,
          ": ratings below 0 need VisitorVector::learned and a loss such as SquaredError");
}

/// The same for ratings that the host gives. Of two for one visitor and item, the later stands.
inline Factorization factorize(std::span<const GivenRating> given, std::size_t visitors,
                               AttributeMatrix attributes, std::span<const Standing> standing,
                               const ContentBoostedOptions& options, Workers& workers) {
  require(!given.empty(), "there are no ratings");
  require(given.size() <= max_entries, "a log is limited to ", max_entries, " ratings");
  require(std::ranges::any_of(given,
                              [&](const GivenRating& rating) {
                                return standing[rating.item] != Standing::withdrawn;
                              }),
          "the catalogue lists none of the rated items: do the two use the same ids?");
  const SparseRows<Scored> rows = grouped<Scored>(visitors, [&](const auto& emit) {
    for (const auto& [visitor, item, rating] : given) emit(visitor, Scored{item, rating});
  });
  Factorization out;
  auto& [items, values] = out.ratings;
  std::vector<Index> entry_of(standing.size(), no_index);
  for (std::size_t visitor = 0; visitor < visitors; ++visitor) {
    for (const auto& [item, rating] : rows[visitor]) {
      check_rating(rating, options);
      if (standing[item] == Standing::category && !options.extensions.categories) continue;
      if (entry_of[item] == no_index || entry_of[item] < items.starts.back()) {
        entry_of[item] = static_cast<Index>(values.size());
        items.values.push_back(item);
        values.emplace_back();
      }
      values[entry_of[item]] = rating;
    }
    items.end_row();
  }
  run_sgd({&items, values}, std::move(attributes), standing, options, workers, out);
  return out;
}

}  // namespace shoprec::detail
