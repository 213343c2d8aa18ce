#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/slot_map.hpp>
#include <shoprec/ranking/scorer.hpp>

namespace shoprec::detail {

/// Under Method::counts a pair scores its count times this for the item and partner_factor() for
/// the partner: the share of the item's baskets that hold the partner, with bestsellers held back.
inline float item_factor(std::uint32_t baskets) {
  return std::pow(static_cast<float>(baskets) + 5, -0.8F);
}
inline float partner_factor(std::uint32_t baskets) {
  return std::pow(static_cast<float>(baskets) + 5, -0.2F);
}

/// Adds up the stored lists of the items seen: Method::counts and Method::paper. Items that are
/// alike, and then bestsellers, score so little that they only fill a list.
class CountScorer final : public Scorer {
 public:
  /// Also scores the significant pairs that are past the end of the stored lists.
  void reach_significant(bool reach) { significant_ = reach; }

  void begin(const Model& model, std::span<const Scored> visit) override {
    model_ = &model;
    const SparseRows<SignificantPair>& significant = model.pairs->repeat_buying.significant;
    const bool reach = significant_ && model.method == Method::counts;
    std::size_t entries = 0;
    for (const Scored& seen : visit) {
      entries +=
          model.related[seen.item].size() + model.likeness.alike.row_or_empty(seen.item).size();
      if (reach) entries += significant.row_or_empty(seen.item).size();
    }
    slots_.reset(entries, model.item_count());
    sums_.reset(std::min(entries, model.item_count()));
    float decayed = 1;
    for (std::size_t at = visit.size(); at-- > 0;) {
      const Index item = visit[at].item;
      const float weight = model.method == Method::paper ? 1 : visit[at].score * decayed;
      if (reach) {
        for (const SignificantPair& pair : significant.row_or_empty(item)) {
          sums_[slots_.insert(pair.item)].pairs +=
              weight * (static_cast<float>(pair.count) * partner_factor(model.baskets[pair.item]) *
                        item_factor(model.baskets[item]));
        }
      } else {
        for (const Listed& entry : model.related[item])
          sums_[slots_.insert(entry.item)].pairs += weight * entry.score;
      }
      for (const Scored& alike : model.likeness.alike.row_or_empty(item))
        sums_[slots_.insert(alike.item)].alike += weight * alike.score;
      if (model.ordered) decayed = std::max(decayed * 0.7F, 0.01F);
    }
  }

  void propose(ItemTest eligible, std::size_t count, std::vector<Index>& candidates) override {
    for (const Index item : slots_.keys()) {
      if (eligible(item)) candidates.push_back(item);
    }
    if (model_->method == Method::paper || candidates.size() >= count) return;
    append_bestsellers(
        *model_, [&](Index item) { return !slots_.contains(item) && eligible(item); },
        count - candidates.size(), candidates);
  }

  void score(std::span<const Index> items, TopK& best) override {
    for (const Index item : items) {
      const Index slot = slots_.find(item);
      if (slot != no_index) {
        best.offer(item,
                   sums_[slot].pairs > 0 ? sums_[slot].pairs : 1e-12F * (1 + sums_[slot].alike));
      } else if (model_->method != Method::paper) {
        best.offer(item, 1e-12F * popular_share(*model_, item));
      }
    }
  }

  [[nodiscard]] bool is_similar(Index item) const override { return slots_.contains(item); }

 private:
  struct Sum {
    float pairs = 0;
    float alike = 0;
  };

  const Model* model_ = nullptr;
  bool significant_ = false;
  SlotMap slots_;
  PlainVector<Sum> sums_;
};

}  // namespace shoprec::detail
