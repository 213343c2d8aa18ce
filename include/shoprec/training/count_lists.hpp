#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/ranking/count_scorer.hpp>
#include <shoprec/ranking/model.hpp>
#include <shoprec/ranking/reasons.hpp>
#include <shoprec/repeat_buying/fit_repeat_buying.hpp>
#include <shoprec/training/fit_options.hpp>

namespace shoprec::detail {

/// Reduces each row of counts, as it is counted, to the list that Method::counts or Method::paper
/// stores for it.
class CountLists {
 public:
  CountLists(const Model& model, const Workers& workers)
      : model_(&model),
        scratch_(workers),
        // A small catalogue can afford longer lists.
        length_(model.method == Method::paper
                    ? model.item_count()
                    : std::clamp<std::size_t>(1'000'000 / model.item_count(), 24, 200)) {
    for (Index item = 0; item < model.item_count(); ++item) {
      factors_.push_back(model.catalogue.standing[item] == Standing::category ? 0
                         : model.method == Method::paper                      ? 1
                                                         : partner_factor(model.baskets[item]));
    }
    const bool has_absent = std::ranges::any_of(model.catalogue.standing, [](Standing standing) {
      return standing == Standing::unavailable || standing == Standing::withdrawn;
    });
    reach_ = has_absent ? 3 * length_ : length_;
    places_.resize(model.item_count());
  }

  void reduce(const CountedRow& row, std::size_t worker) {
    const bool paper = model_->method == Method::paper;
    if (paper && row.rejected) return;
    Scratch& scratch = scratch_[worker];
    const std::uint32_t least = paper ? row.outlier_from : 1;
    const float scale = paper ? 1 : item_factor(model_->baskets[row.item]);
    scratch.counts.resize(model_->item_count());
    scratch.best.clear();
    float bar = 0;  // Most of a long row cannot beat the best so far, and is not offered.
    for (const auto [item, count] : row.partners) {
      const float score = static_cast<float>(count) * factors_[item] * scale;
      if (score < bar || score == 0 || count < least) continue;
      scratch.best.offer(item, score);
      scratch.counts[item] = count;
      if (scratch.best.size() == 4 * reach_) bar = scratch.best.keep_and_bar(reach_);
    }
    scratch.best.keep_sorted(reach_);
    const std::size_t first = scratch.entries.size();
    for (std::size_t at = 0, offered = 0; at < scratch.best.size() && offered < length_; ++at) {
      const auto [item, score] = scratch.best[at];
      offered += model_->offers(item) ? 1 : 0;
      scratch.entries.push_back({.item = item, .score = score, .count = scratch.counts[item]});
    }
    places_[row.item] = {worker, first, scratch.entries.size() - first};
  }

  /// The model must have its significant pairs by now.
  SparseRows<Listed> finish(Workers& workers) {
    SparseRows<Listed> lists;
    for (const Place& place : places_)
      lists.starts.push_back(static_cast<Index>(lists.starts.back() + place.size));
    lists.values.resize(lists.starts.back());
    workers.for_each({}, places_.size(), 512, [&](std::size_t begin, std::size_t end, std::size_t) {
      for (std::size_t item = begin; item < end; ++item) {
        const Scored seen{static_cast<Index>(item), 1};
        const Listed* from = scratch_[places_[item].worker].entries.data() + places_[item].first;
        for (Listed& entry : lists[item]) {
          entry = *from++;
          entry.basis = basis_of(*model_, {&seen, 1}, entry.item, Basis::similar);
        }
      }
    });
    return lists;
  }

 private:
  struct Scratch {
    TopK best;
    std::vector<std::uint32_t> counts;
    std::vector<Listed> entries;
  };
  struct Place {
    std::size_t worker = 0;
    std::size_t first = 0;
    std::size_t size = 0;
  };

  const Model* model_;
  PerWorker<Scratch> scratch_;
  std::size_t length_;     // In offered items. The others are stored too, since they may come back.
  std::size_t reach_ = 0;  // In all items.
  std::vector<float> factors_;  // 0 for a category page.
  PlainVector<Place> places_;
};

/// Fits paper 1, and stores the lists of Method::counts or Method::paper from the same pass.
inline void learn_counts(const PairRows& rows, const FitOptions& options, Workers& workers,
                         Model& model) {
  CountLists lists(model, workers);
  const auto reduce = [&](const CountedRow& row, std::size_t worker) { lists.reduce(row, worker); };
  model.pairs = std::make_shared<PairTables>(PairTables{
      fit_repeat_buying(rows, options.repeat_buying, workers, reduce, options.outlier_rule)});
  model.related = lists.finish(workers);
}

}  // namespace shoprec::detail
