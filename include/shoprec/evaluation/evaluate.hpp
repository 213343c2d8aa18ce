#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/evaluation/evaluation.hpp>
#include <shoprec/evaluation/ranker.hpp>
#include <shoprec/evaluation/split.hpp>

namespace shoprec {

/// The depth that asks a ranker for every item.
inline constexpr std::size_t whole_ranking = std::numeric_limits<std::size_t>::max();

/// What is measured.
struct EvaluationOptions {
  std::size_t k = 10;            ///< The length of the list that a shop would show.
  std::size_t depth = 0;         ///< How many items to ask for, if more than k; or whole_ranking.
  BootstrapOptions bootstrap{};  ///< How the intervals are made.
};

namespace detail {

/// Appends the answer to a query to a list.
using ListSource = std::function<void(const RankingQuery<>&, std::vector<Index>&)>;

/// Scores lists for one worker. It keeps only whole numbers, so their totals do not depend on
/// which worker had which query.
class Judge {
 public:
  Judge(const Split& split, std::size_t k, std::size_t depth)
      : hits_at(std::min<std::size_t>(depth, 100)),
        shown(split.standing.size()),
        split_(split),
        k_(k),
        depth_(std::min(depth, split.standing.size())),
        wanted_by_(split.standing.size(), no_index),
        spent_by_(split.standing.size(), no_index) {}

  QueryScore score(Index query, std::size_t worker, const ListSource& make_list) {
    const SparseRows<Index>& seen = split_.seen.baskets;
    list_.clear();
    make_list(
        {seen[query], depth_, split_.visitors[query], &split_.seen, seen.starts[query], worker},
        list_);
    for (const Index item : seen[query]) spent_by_[item] = query;
    for (const Index item : split_.wanted[query]) wanted_by_[item] = query;
    places_.clear();
    Index place = 0;
    for (const Index item : list_) {
      if (place == depth_) break;
      if (item >= shown.size() || split_.standing[item] != Standing::offered) continue;
      if (std::exchange(spent_by_[item], query) == query) continue;
      if (place < k_) shown[item] = 1;
      if (wanted_by_[item] == query) {
        places_.push_back(place);
        if (place < hits_at.size()) ++hits_at[place];
      }
      ++place;
    }
    return score_places(places_, split_.wanted[query].size(), k_);
  }

  std::vector<std::uint64_t> hits_at;
  std::vector<char> shown;

 private:
  const Split& split_;
  std::size_t k_;
  std::size_t depth_;
  std::vector<Index> wanted_by_;
  std::vector<Index> spent_by_;
  std::vector<Index> list_;
  std::vector<Index> places_;
};

inline std::vector<SizeGroup> group_by_size(const Split& split,
                                            std::span<const QueryScore> scores) {
  std::vector<SizeGroup> groups(std::numeric_limits<Index>::digits + 1);
  for (std::size_t query = 0; query < scores.size(); ++query) {
    std::size_t products = 0;
    for (const Index item : split.seen.baskets[query]) {
      products += split.standing[item] == Standing::category ? 0 : 1;
    }
    const std::size_t most = std::bit_ceil(products);
    SizeGroup& group = groups[static_cast<std::size_t>(std::countr_zero(most))];
    group = {most / 2 + 1, most, group.queries + 1, group.ndcg + scores[query].ndcg,
             group.whole_ndcg + scores[query].whole_ndcg};
  }
  std::erase_if(groups, [](const SizeGroup& group) { return group.queries == 0; });
  for (SizeGroup& group : groups) {
    group.ndcg /= static_cast<double>(group.queries);
    group.whole_ndcg /= static_cast<double>(group.queries);
  }
  return groups;
}

inline void check(const Split& split, const EvaluationOptions& options) {
  require(options.k > 0, "k must be at least 1");
  check(options.bootstrap);
  require(
      split.size() > 0,
      "there is nothing to evaluate: no held-out visitor saw a second product that is on offer");
}

inline Evaluation evaluate_lists(const Split& split, const ListSource& make_list, Workers& workers,
                                 const EvaluationOptions& options) {
  check(split, options);
  Evaluation out{.scores = std::vector<QueryScore>(split.size())};
  PerWorker<Judge> judges(workers, split, options.k, std::max(options.k, options.depth));
  workers.for_each("evaluating", split.size(), 32,
                   [&](std::size_t begin, std::size_t end, std::size_t worker) {
                     for (auto query = static_cast<Index>(begin); query < end; ++query) {
                       out.scores[query] = judges[worker].score(query, worker, make_list);
                     }
                   });

  Judge& all = judges[0];
  for (std::size_t worker = 1; worker < workers.size(); ++worker) {
    const Judge& other = judges[worker];
    std::transform(all.hits_at.begin(), all.hits_at.end(), other.hits_at.begin(),
                   all.hits_at.begin(), std::plus{});
    std::transform(all.shown.begin(), all.shown.end(), other.shown.begin(), all.shown.begin(),
                   std::logical_or{});
  }
  std::partial_sum(all.hits_at.begin(), all.hits_at.end(), all.hits_at.begin());
  out.presence_curve = std::move(all.hits_at);
  out.coverage = static_cast<double>(std::count(all.shown.begin(), all.shown.end(), 1)) /
                 static_cast<double>(
                     std::count(split.standing.begin(), split.standing.end(), Standing::offered));
  out.by_size = group_by_size(split, out.scores);

  const auto estimate = [&](Measure measure) {
    return bootstrap_mean(measured(out.scores, measure), options.bootstrap);
  };
  out.ndcg = estimate(&QueryScore::ndcg);
  out.whole_ndcg = estimate(&QueryScore::whole_ndcg);
  out.hit_rate = estimate(&QueryScore::hit);
  out.mrr = estimate(&QueryScore::reciprocal_rank);
  out.presence = estimate(&QueryScore::presence);
  return out;
}

}  // namespace detail

/// Measures a ranker that works on indices and has learned from `split.training` alone. The result
/// is the same at any thread count. Throws if the split has no query.
template <Ranker R>
Evaluation evaluate(const Split& split, const R& ranker, Workers& workers,
                    const EvaluationOptions& options = {}) {
  const auto make_list = [&](const RankingQuery<>& query, std::vector<Index>& list) {
    for (const auto& entry : ranker(query)) {
      const auto item = detail::listed_id(entry);
      if (std::in_range<Index>(item)) list.push_back(static_cast<Index>(item));
    }
  };
  return detail::evaluate_lists(split, make_list, workers, options);
}

}  // namespace shoprec
