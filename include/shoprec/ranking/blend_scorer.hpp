#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <shoprec/core/dense.hpp>
#include <shoprec/core/slot_map.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/ranking/blend.hpp>
#include <shoprec/ranking/scorer.hpp>
#include <shoprec/ranking/signals.hpp>

namespace shoprec::detail {

/// Method::automatic. A score is the log of the item's chance of being the one wanted next.
class BlendScorer final : public Scorer {
 public:
  static constexpr std::size_t alike_candidates = 16;
  static constexpr std::size_t trending_candidates = 12;

  void begin(const Model& model, std::span<const Scored> visit) override {
    reader_.begin(model, visit);
    all_new_ = std::ranges::all_of(
        visit, [&](const Scored& seen) { return model.baskets[seen.item] == 0; });
  }

  /// The best by their links, the most alike, and what is trending.
  void propose(ItemTest eligible, std::size_t count, std::vector<Index>& candidates) override {
    const Evidence& evidence = reader_.evidence();
    const Model& model = evidence.model();
    linked_.clear();
    alike_.clear();
    for (std::size_t at = 0; at < evidence.items().size(); ++at) {
      const Index item = evidence.items()[at];
      if (!eligible(item)) continue;
      const Tally& tally = evidence.tally_at(at);
      const float chance = tally.chance;
      if (chance > 0) linked_.offer(item, chance + 0.3F * tally.mean[Link::direct]);
      if (tally.alike > 0) alike_.offer(item, tally.alike);
    }
    // The longer a visit, the more places it may lead to.
    const std::size_t linked = std::min<std::size_t>(56 + 8 * evidence.seen().size(), 200);
    linked_.keep(std::max(linked, std::min(count, model.item_count()) * 3));
    alike_.keep(alike_candidates);
    chosen_.reset(linked_.size() + alike_.size() + model.trending.size(), model.item_count());
    for (const TopK* best : {&linked_, &alike_}) {
      for (std::size_t at = 0; at < best->size(); ++at) chosen_.insert((*best)[at].item);
    }
    std::size_t trending = 0;
    for (const Index item : model.trending) {
      if (trending >= trending_candidates && chosen_.size() >= 2 * alike_candidates) break;
      if (!eligible(item)) continue;
      chosen_.insert(item);
      ++trending;
    }
    append(candidates, chosen_.keys());
  }

  void score(std::span<const Index> items, TopK& best) override {
    const Model& model = reader_.evidence().model();
    for (const Index item : items) __builtin_prefetch(&model.baskets[item]);
    for (const bool is_new : {false, true}) {
      for (const Index item : items) {
        if ((model.baskets[item] == 0) != is_new) continue;
        batch_.push_back(item);
        __builtin_prefetch(&model.demand[item]);
        if (batch_.size() == 128) score_batch(is_new ? model.new_blend : model.known_blend, best);
      }
      score_batch(is_new ? model.new_blend : model.known_blend, best);
    }
  }

  [[nodiscard]] bool is_similar(Index item) const override {
    const Tally& tally = reader_.evidence().tally(item);
    return tally.chance > 0 || tally.alike > 0 || reader_.evidence().model().baskets[item] == 0;
  }

  SignalReader& reader() { return reader_; }

 private:
  void score_batch(const Blend& blend, TopK& best) {
    if (batch_.empty()) return;
    reader_.read(blend.signals, batch_, inputs_);
    scores_.resize(batch_.size());
    apply_blend(blend, inputs_, batch_.size(), units_, scores_.data());
    // The blend has had few lessons on new products, of which only their likeness is known.
    for (std::size_t at = 0; all_new_ && at < batch_.size(); ++at) {
      const float cosine = reader_.evidence().tally(batch_[at]).most_alike;
      scores_[at] -= 4 * (1 - cosine * cosine);
    }
    for (std::size_t at = 0; at < batch_.size(); ++at) best.offer(batch_[at], scores_[at]);
    batch_.clear();
  }

  SignalReader reader_;
  bool all_new_ = false;
  TopK linked_;
  TopK alike_;
  SlotMap chosen_;
  std::vector<Index> batch_;
  DenseRows inputs_;
  DenseRows units_;
  std::vector<float> scores_;
};

}  // namespace shoprec::detail
