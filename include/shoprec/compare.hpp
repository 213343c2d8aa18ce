#pragma once

/// @file
/// Compares the library's methods on a shop's own log. It is outside the umbrella header.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/data/index_shop.hpp>
#include <shoprec/data/shop.hpp>
#include <shoprec/evaluation/evaluate.hpp>
#include <shoprec/evaluation/split_halves.hpp>
#include <shoprec/evaluation/split_strangers.hpp>
#include <shoprec/ranking/list_maker.hpp>
#include <shoprec/ranking/visit.hpp>
#include <shoprec/training/comparison.hpp>
#include <shoprec/training/halves_variants.hpp>
#include <shoprec/training/train.hpp>

namespace shoprec {

namespace detail {

/// Asks a model what Recommender::recommend() would, with the kinds and feedback of what was seen.
class ModelQuerier {
 public:
  std::span<const Listed> list(const Model& model, const RankingQuery<>& query) {
    visit_.begin(model);
    for (std::size_t at = 0; at < query.seen.size(); ++at) {
      const Index item = query.seen[at];
      const bool unknown =
          model.baskets[item] == 0 && model.catalogue.standing[item] == Standing::withdrawn;
      if (unknown) continue;
      visit_.add(item, query.log->kind(query.first_entry + at), std::nullopt);
      for (const auto& [name, values] : query.log->feedback)
        visit_.add_feedback(name, values[query.first_entry + at]);
    }
    return lists_.make(model, {.visit = visit_.finish(), .count = query.count});
  }

 private:
  VisitBuilder visit_;
  ListMaker lists_;
};

inline Split split_to_compare(const Shop& shop, const CompareOptions& options) {
  const bool halves = options.protocol == Protocol::halves;
  Split split = halves ? split_halves(shop, {.max_queries = options.max_queries})
                       : split_strangers(shop, {.held_out = options.held_out,
                                                .max_queries = options.max_queries});
  // Without a catalogue, an item that only the held-out part has is not known to exist yet.
  const std::vector<std::uint32_t> counts = basket_counts(split.training);
  std::size_t offered = 0;
  for (std::size_t item = 0; item < counts.size(); ++item) {
    if (split.standing[item] != Standing::offered) continue;
    if (counts[item] == 0 && shop.summary.products == 0) {
      split.standing[item] = Standing::withdrawn;
    } else {
      ++offered;
    }
  }
  require(split.size() > 0 && offered > 0, "the log is too small to hold anything out: none of ",
          halves ? "its visitors" : "its newest visitors", " saw a second product on offer");
  return split;
}

/// One run of compare_methods().
class Contest {
 public:
  Contest(const Shop& shop, const CompareOptions& options)
      : options_(options),
        halves_(options.protocol == Protocol::halves),
        measures_{options.k, halves_ ? whole_ranking : 0, options.bootstrap},
        split_(split_to_compare(shop, options)),
        catalogue_(shop.catalogue),
        summary_{.products = shop.summary.products},
        workers_(execution_of(options.fit)) {
    catalogue_.standing = split_.standing;
  }

  Comparison run() {
    Comparison out{.protocol = options_.protocol,
                   .k = options_.k,
                   .queries = split_.size(),
                   .training_entries = split_.training.baskets.values.size()};
    add("popular", evaluate(split_, PopularRanker(split_), workers_, measures_), out.methods);
    if (halves_) {
      if (options_.unvisited > 0) {
        out.with_unvisited = out.methods;
        add_variants(options_.unvisited, out.with_unvisited);
        out.with_unvisited.erase(out.with_unvisited.begin());
      }
      add_variants(options_.variants.negatives, out.methods);
    } else {
      add("counts", evaluate_method(Method::counts), out.methods);
      add("factors", evaluate_method(Method::factors), out.methods);
      add("paper", evaluate_method(Method::paper), out.methods);
    }
    add("auto", evaluate_method(Method::automatic), out.methods);
    return out;
  }

 private:
  void add(std::string method, Evaluation evaluation, std::vector<MethodResult>& results) const {
    const Measure measure = halves_ ? &QueryScore::whole_ndcg : &QueryScore::ndcg;
    std::vector<Difference> differences;
    for (const MethodResult& other : results) {
      differences.push_back({other.method, paired_difference(evaluation, other.evaluation, measure,
                                                             options_.bootstrap)});
      if (!halves_) break;
    }
    const Estimate ndcg = halves_ ? evaluation.whole_ndcg : evaluation.ndcg;
    results.push_back({std::move(method), ndcg, std::move(evaluation), std::move(differences)});
  }

  Evaluation evaluate_method(Method method) {
    FitOptions fit = options_.fit;
    fit.method = method;
    const Model model = train(split_.training, catalogue_, summary_, fit);
    PerWorker<ModelQuerier> queriers(workers_);
    const auto ranker = [&](const RankingQuery<>& query) {
      return queriers[query.worker].list(model, query);
    };
    return evaluate(split_, ranker, workers_, measures_);
  }

  void add_variants(std::size_t unvisited, std::vector<MethodResult>& results) {
    ContentBoostedOptions variant = ContentBoostedOptions::published();
    variant.factors = options_.variants;
    variant.factors.negatives = unvisited;
    variant.factors.seed = options_.fit.seed;
    require(variant.factors.visitor == VisitorVector::learned,
            "the paper's variants need VisitorVector::learned");
    for (const Extensions& extensions : possible_variants(split_.training, catalogue_)) {
      variant.extensions = extensions;
      add(name_of(extensions), evaluate_variant(split_, catalogue_, variant, workers_, measures_),
          results);
    }
  }

  const CompareOptions& options_;
  bool halves_;
  EvaluationOptions measures_;
  Split split_;
  Catalogue catalogue_;
  LogSummary summary_;
  Workers workers_;
};

}  // namespace detail

/// Cuts the log of a shop from index_shop(), trains each method of the protocol on the training
/// part alone, and measures it on the rest. The result is the same at any thread count. Throws
/// Error if the log is too small to hold anything out or an option is out of range, and Cancelled
/// if the progress callback asks.
[[nodiscard]] inline Comparison compare_methods(const Shop& shop,
                                                const CompareOptions& options = {}) {
  return detail::Contest(shop, options).run();
}

}  // namespace shoprec
