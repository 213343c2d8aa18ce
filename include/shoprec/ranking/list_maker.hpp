#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <shoprec/core/slot_map.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/ranking/blend_scorer.hpp>
#include <shoprec/ranking/cap_tally.hpp>
#include <shoprec/ranking/count_scorer.hpp>
#include <shoprec/ranking/factor_scorer.hpp>
#include <shoprec/ranking/model.hpp>
#include <shoprec/ranking/reasons.hpp>
#include <shoprec/ranking/scorer.hpp>
#include <shoprec/ranking/selection.hpp>

namespace shoprec::detail {

/// The items of a visit that a list is scored by. Earlier ones are only kept out of it.
inline std::span<const Scored> latest_of(std::span<const Scored> visit) {
  return visit.last(std::min<std::size_t>(visit.size(), 100));
}

/// One list to make, on indices.
struct Request {
  std::span<const Scored> visit{};  // Oldest first, each item once, with its weight.
  std::size_t count = 10;
  bool significant = false;
  bool include_seen = false;
  bool by_popularity = false;  // Whether to list bestsellers, whatever was seen.
  bool stored = false;  // Whether Model::related may answer: the visit is one item of weight 1.
  std::optional<std::span<const Index>> among{};  // The only items to rank, each once.
  const Selection* selection = nullptr;
  ItemTest filter{};
};

/// Makes lists under every method: pins first, then the best of what the filters leave. It holds
/// only scratch space, so each thread needs its own, and a reused one does not allocate.
class ListMaker {
 public:
  /// Valid until the next call.
  std::span<const Listed> make(const Model& model, const Request& request) {
    model_ = &model;
    request_ = &request;
    selection_ = request.selection == nullptr ? &no_selection_ : request.selection;
    recent_ = latest_of(request.visit);
    list_.clear();
    if (request.count == 0) return list_;
    set_aside();
    pinned_ = list_.size();
    if (!is_full() && !take_stored()) take_scored();
    // A pin has no score of its own. It takes the best, so that scores never rise down a list.
    for (std::size_t at = 0; at < pinned_; ++at)
      list_[at].score = pinned_ < list_.size() ? list_[pinned_].score : 1;
    return list_;
  }

  /// Appends the start of an item's list, as Method::automatic stores it.
  void append_related(const Model& model, Index item, std::vector<Listed>& row) {
    const Scored seen{item, 1};
    append(row, make(model, {.visit = {&seen, 1}, .count = 20}));
  }

 private:
  /// So many eligible items are all scored, where an allow list names them or candidates run out.
  static constexpr std::size_t few = 1000;

  [[nodiscard]] bool is_full() const { return list_.size() >= request_->count; }

  [[nodiscard]] bool is_eligible(Index item) const {
    return model_->offers(item) && !aside_.contains(item) &&
           (selection_->barred.empty() || !selection_->barred[item]) && request_->filter(item);
  }

  [[nodiscard]] bool has_few_allowed() const {
    return selection_->allowed && selection_->allowed->size() <= few;
  }

  /// Notes what was seen, blocked or pinned, and lists the pins.
  void set_aside() {
    const std::span<const Scored> visit = request_->visit;
    pins_.clear();
    std::size_t most = visit.size();
    for (const Scored& seen : visit) {
      most += selection_->blocks.row_or_empty(seen.item).size() +
              selection_->pins.row_or_empty(seen.item).size();
    }
    aside_.reset(most, model_->item_count());
    for (const Scored& seen : visit) {
      if (!request_->include_seen) aside_.insert(seen.item);
      for (const auto& block : selection_->blocks.row_or_empty(seen.item))
        aside_.insert(block.related);
      for (const auto& pin : selection_->pins.row_or_empty(seen.item))
        pins_.push_back(std::uint64_t{~pin.order} << 32U | pin.related);
    }
    if (!pins_.empty()) sort_descending(pins_);
    const auto& among = request_->among;
    for (const std::uint64_t pin : pins_) {
      const auto item = static_cast<Index>(pin);
      if (is_full() || !is_eligible(item) ||
          (among && std::find(among->begin(), among->end(), item) == among->end()))
        continue;
      aside_.insert(item);
      list_.push_back({.item = item, .basis = Basis::pinned});
    }
  }

  bool take_stored() {
    if (!request_->stored || request_->significant) return false;
    if (model_->method == Method::automatic && has_few_allowed()) return false;
    tally_.begin(model_->catalogue, selection_->caps, list_);
    for (const Listed& entry : model_->related.row_or_empty(request_->visit[0].item)) {
      if (is_eligible(entry.item) && tally_.admit(entry.item)) list_.push_back(entry);
      if (is_full()) return true;
    }
    return false;
  }

  Scorer& pick_scorer() {
    if (request_->by_popularity || (recent_.empty() && model_->method != Method::paper))
      return popular_;
    if (model_->method == Method::automatic) return blend_;
    if (model_->method == Method::factors) return factors_;
    counts_.reach_significant(request_->significant);
    return counts_;
  }

  void take_scored() {
    Scorer& scorer = pick_scorer();
    scorer.begin(*model_, recent_);
    if (request_->significant) return take_eligible(scorer, significant_partners());
    if (request_->among) return take_eligible(scorer, *request_->among);
    if (&scorer != &factors_ && !has_few_allowed() && take_candidates(scorer)) return;
    take_eligible(scorer, selection_->allowed ? *selection_->allowed : model_->bestsellers);
  }

  /// Tries the scorer's candidates, then those and more bestsellers. False if caps leave the list
  /// short even so, and there are eligible items left.
  bool take_candidates(Scorer& scorer) {
    const auto eligible = [this](Index item) { return is_eligible(item); };
    const std::size_t wanted = std::min(request_->count, model_->item_count());
    list_.resize(pinned_);
    candidates_.clear();
    scorer.propose(ItemTest(&eligible), wanted, candidates_);
    const std::size_t proposed = candidates_.size();
    // The other scorers fill up with bestsellers, so they fall short only of eligible items.
    const bool complete =
        model_->method == Method::paper || (&scorer != &blend_ && proposed < wanted);
    if (complete || pinned_ + proposed >= wanted) take_best(scorer);
    if (complete || is_full()) return true;

    gathered_.reset(proposed, model_->item_count());
    for (const Index item : candidates_) gathered_.insert(item);
    const auto is_further = [&](Index item) { return !gathered_.contains(item) && eligible(item); };
    const bool all = append_bestsellers(*model_, is_further, few + wanted, candidates_);
    take_best(scorer);
    return all || is_full();
  }

  std::span<const Index> significant_partners() {
    const SparseRows<SignificantPair>& significant = model_->pairs->repeat_buying.significant;
    std::size_t most = 0;
    for (const Scored& seen : recent_) most += significant.row_or_empty(seen.item).size();
    gathered_.reset(most, model_->item_count());
    for (const Scored& seen : recent_) {
      for (const SignificantPair& pair : significant.row_or_empty(seen.item))
        gathered_.insert(pair.item);
    }
    if (!request_->among) return gathered_.keys();
    narrowed_.clear();
    for (const Index item : *request_->among) {
      if (gathered_.contains(item)) narrowed_.push_back(item);
    }
    return narrowed_;
  }

  [[gnu::noinline]] void take_eligible(Scorer& scorer, std::span<const Index> items) {
    candidates_.clear();
    for (const Index item : items) {
      if (is_eligible(item)) candidates_.push_back(item);
    }
    take_best(scorer);
  }

  void take_best(Scorer& scorer) {
    list_.resize(pinned_);
    tally_.begin(model_->catalogue, selection_->caps, list_);
    best_.clear();
    scorer.score(candidates_, best_);
    best_.keep_sorted(selection_->caps.empty() ? request_->count - pinned_ : best_.size());
    for (std::size_t at = 0; at < best_.size() && !is_full(); ++at) {
      const auto [item, score] = best_[at];
      if (!tally_.admit(item)) continue;
      const Basis basis = basis_of(*model_, recent_, item,
                                   scorer.is_similar(item) ? Basis::similar : Basis::popular);
      list_.push_back({.item = item, .score = score, .basis = basis});
    }
  }

  const Model* model_ = nullptr;
  const Request* request_ = nullptr;
  const Selection* selection_ = nullptr;
  std::span<const Scored> recent_;
  Selection no_selection_;

  PopularScorer popular_;
  CountScorer counts_;
  FactorScorer factors_;
  BlendScorer blend_;

  SlotMap aside_;
  SlotMap gathered_;
  CapTally tally_;
  std::vector<std::uint64_t> pins_;
  std::vector<Index> narrowed_;
  std::vector<Index> candidates_;
  TopK best_;
  std::vector<Listed> list_;
  std::size_t pinned_ = 0;
};

}  // namespace shoprec::detail
