#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/evaluation/bootstrap.hpp>
#include <shoprec/evaluation/evaluation.hpp>
#include <shoprec/factorization/factor_options.hpp>
#include <shoprec/training/fit_options.hpp>

namespace shoprec {

/// How a log is cut, and which methods are compared on it.
enum class Protocol : std::uint8_t {
  /// The newest visitors are held out: see split_strangers(). The methods are popular, counts,
  /// factors, paper and auto, and the measure is nDCG at k.
  strangers,
  /// The experiment of Peska and Vojtas 2014: see split_halves(). The methods are popular,
  /// baseline, each combination of Extensions that the training part allows, and auto. The measure
  /// is nDCG over the whole ranking.
  halves,
};

/// What compare_methods() does.
struct CompareOptions {
  Protocol protocol = Protocol::strangers;  ///< See Protocol.
  /// The seed, threads and progress, and the settings of counts, factors, paper and auto. Its
  /// `method`, `kinds` and `since` are not used.
  FitOptions fit{};
  std::size_t k = 10;                ///< The length of the list that a shop would show.
  double held_out = 0.15;            ///< Under strangers, their share of the visitors.
  std::size_t max_queries = 10'000;  ///< Of more queries, a random choice is kept.
  BootstrapOptions bootstrap{};      ///< How the intervals are made.
  /// Under halves, the settings of the paper's variants. See ContentBoostedOptions::adapt.
  FactorOptions variants = FactorOptions::published();
  /// Under halves, how many unvisited items Comparison::with_unvisited samples; 0 leaves it empty.
  std::size_t unvisited = 16;
};

/// By how much one method beats another. An interval that leaves out 0 is significant.
struct Difference {
  std::string against{};  ///< The other method.
  Estimate ndcg{};        ///< Query by query, in the protocol's measure.
};

/// How one method did.
struct MethodResult {
  std::string method{};     ///< Such as "auto" or "categories+attributes".
  Estimate ndcg{};          ///< The protocol's measure: the evaluation's `ndcg` or `whole_ndcg`.
  Evaluation evaluation{};  ///< Every measure, by training size too, and Presence at 1, 2, ...
  /// Against popular, which comes first. Under halves, also against each other method before it.
  std::vector<Difference> differences{};
};

/// Methods side by side, on the same queries.
struct Comparison {
  Protocol protocol = Protocol::strangers;  ///< How the log was cut.
  std::size_t k = 0;                        ///< As in CompareOptions.
  std::size_t queries = 0;                  ///< The visitors who were asked about.
  std::size_t training_entries = 0;         ///< The size of the part that was learned from.
  std::vector<MethodResult> methods{};      ///< Popular first, and auto last.
  /// Under halves, the paper's variants again, with sampled unvisited items as ratings of 0.
  std::vector<MethodResult> with_unvisited{};

  /// The entry of `methods` with this name, or null.
  [[nodiscard]] const MethodResult* find(std::string_view method) const {
    for (const MethodResult& result : methods) {
      if (result.method == method) return &result;
    }
    return nullptr;
  }
};

}  // namespace shoprec
