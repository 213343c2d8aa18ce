#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/evaluation/bootstrap.hpp>
#include <shoprec/evaluation/metrics.hpp>

namespace shoprec {

/// The queries whose visitors had seen a similar number of products (Peska and Vojtas 2014,
/// figure 1). The groups are 1, 2, 3 to 4, 5 to 8 and so on.
struct SizeGroup {
  std::size_t least = 0;    ///< The fewest products seen.
  std::size_t most = 0;     ///< The most products seen.
  std::size_t queries = 0;  ///< At least 1.
  double ndcg = 0;          ///< Their mean at k.
  double whole_ndcg = 0;    ///< Their mean over the whole list.
};

/// How well a ranker answered the queries of a Split. Each Estimate is a mean of QueryScore.
struct Evaluation {
  Estimate ndcg{};        ///< At k.
  Estimate whole_ndcg{};  ///< Over the list to its full depth.
  Estimate hit_rate{};    ///< At k.
  Estimate mrr{};         ///< Mean reciprocal rank, at k.
  Estimate presence{};    ///< At k, for one query.
  double coverage = 0;    ///< The share of offered items that were in somebody's first k.
  /// Entry i is the presence at i + 1, summed over all queries (the paper's figure 2). It ends at
  /// 100, or at the depth if that is less.
  std::vector<std::uint64_t> presence_curve{};
  std::vector<SizeGroup> by_size{};  ///< Ascending.
  std::vector<QueryScore> scores{};  ///< For each query.
};

/// One measure of QueryScore, such as `&QueryScore::ndcg`.
using Measure = double QueryScore::*;

namespace detail {

inline std::vector<double> measured(std::span<const QueryScore> scores, Measure measure) {
  std::vector<double> values;
  values.reserve(scores.size());
  for (const QueryScore& score : scores) values.push_back(score.*measure);
  return values;
}

}  // namespace detail

/// By how much `a` beats `b` on the same Split. Comparing query by query gives a narrower interval
/// than the two have alone; one that leaves out 0 is a significant difference.
inline Estimate paired_difference(const Evaluation& a, const Evaluation& b,
                                  Measure measure = &QueryScore::ndcg,
                                  const BootstrapOptions& options = {}) {
  detail::require(a.scores.size() == b.scores.size(), "evaluations of ", a.scores.size(), " and ",
                  b.scores.size(), " queries are not of the same split");
  std::vector<double> differences = detail::measured(a.scores, measure);
  for (std::size_t query = 0; query < differences.size(); ++query) {
    differences[query] -= b.scores[query].*measure;
  }
  return bootstrap_mean(differences, options);
}

}  // namespace shoprec
