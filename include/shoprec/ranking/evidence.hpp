#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/slot_map.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/factorization/factors.hpp>
#include <shoprec/ranking/model.hpp>

namespace shoprec::detail {

/// What a seen item's weight falls to with each later one, in a log that has order.
inline constexpr float visit_decay = 0.45F;

/// What the items seen say of one other item.
struct alignas(64) Tally {
  using Channels = std::array<float, Link::channels>;
  Channels mean{};    // Of the links from the items seen.
  Channels latest{};  // The same, with the later items counting more.
  Channels most{};    // The strongest link.
  float linked = 0;   // The share of the items seen that link to it.
  float alike = 0;    // The mean cosine, as far as the stored lists tell.
  float most_alike = 0;
  float chance = 0;  // Of seeing it next, by the links alone.
  float count = 0;   // The mean count.
};

/// What a visit says, gathered from the stored lists of its items. Signals read it.
class Evidence {
 public:
  /// One seen item, and its part in Tally::mean and Tally::latest.
  struct Seen {
    Index item;
    float mean;
    float latest;
  };

  /// `visit` is oldest first, with each item's weight.
  void gather(const Model& model, std::span<const Scored> visit) {
    model_ = &model;
    weigh(visit);
    std::size_t entries = 0;
    for (const Seen& seen : seen_) {
      entries += links_of(seen.item).size() + model.likeness.alike.row_or_empty(seen.item).size();
    }
    // Only what the last visit used has to be cleared.
    tallies_.resize(std::max(tallies_.size(), std::min(entries, model.item_count()) + 1));
    std::memset(static_cast<void*>(tallies_.data()), 0, (slots_.size() + 1) * sizeof(Tally));
    slots_.reset(entries, model.item_count());
    with_widest_pack([&]<class P>() SHOPREC_KERNEL {
      for (const Seen& seen : seen_)
        add_links<Pack<std::min<std::size_t>(P::lanes, Link::channels)>>(seen);
    });
    for (Tally& tally : std::span(tallies_.data() + 1, slots_.size())) {
      tally.chance = (chance_by(tally.mean) + chance_by(tally.latest)) * (1.0F / 6);
    }
    for (const Seen& seen : seen_) {
      for (const auto& [item, cosine] : model.likeness.alike.row_or_empty(seen.item)) {
        Tally& tally = tallies_[slots_.insert(item) + 1];
        tally.alike += cosine * (seen.mean + seen.latest) / 2;
        tally.most_alike = std::max(tally.most_alike, cosine);
      }
    }
    visitor_.resize(model.factors.items.width);
    if (!visitor_.empty()) visitor_vector(model.factors, visit, visitor_.data());
  }

  [[nodiscard]] const Model& model() const { return *model_; }
  [[nodiscard]] std::span<const Seen> seen() const { return seen_; }
  /// The items that the lists name.
  [[nodiscard]] std::span<const Index> items() const { return slots_.keys(); }
  /// The tally of items()[at].
  [[nodiscard]] const Tally& tally_at(std::size_t at) const { return tallies_[at + 1]; }
  /// Any item's tally; all zeros if no list names it.
  [[nodiscard]] const Tally& tally(Index item) const {
    return tallies_[static_cast<Index>(slots_.find(item) + 1)];
  }
  /// The visitor's factors.
  [[nodiscard]] const float* visitor() const { return visitor_.data(); }

 private:
  void weigh(std::span<const Scored> visit) {
    seen_.resize(visit.size());
    float total = 0;
    float latest_total = 0;
    float decayed = 1;
    for (std::size_t at = visit.size(); at-- > 0;) {
      const auto [item, weight] = visit[at];
      // Without order, the second view of the visit trusts its rarer items more.
      const float stress =
          model_->ordered ? decayed : 1 / std::sqrt(static_cast<float>(model_->baskets[item]) + 5);
      seen_[at] = {item, weight, weight * stress};
      total += weight;
      latest_total += weight * stress;
      decayed = std::max(decayed * visit_decay, 1e-6F);
    }
    for (Seen& seen : seen_) seen = {seen.item, seen.mean / total, seen.latest / latest_total};
  }

  /// A long visit reads only the start of each item's links.
  [[nodiscard]] std::span<const Link> links_of(Index item) const {
    const std::span<const Link> links = model_->pairs->links.row_or_empty(item);
    return links.first(std::min(links.size(), std::max<std::size_t>(3000 / seen_.size(), 48)));
  }

  static float chance_by(const Tally::Channels& link) {
    return (link[Link::share] + link[Link::recent]) + (link[Link::after] + link[Link::walk]);
  }

  template <class P>
  SHOPREC_KERNEL void add_links(Seen seen) {
    Tally* const tallies = tallies_.data() + 1;
    for (const Link& link : links_of(seen.item)) {
      Tally& tally = tallies[slots_.insert(link.item)];
#pragma GCC unroll 2
      for (std::size_t at = 0; at < Link::channels; at += P::lanes) {
        const P strengths = P::load_upper_halves(&link.strengths[at]);

        (P::load(&tally.mean[at]) + strengths * seen.mean).store(&tally.mean[at]);
        (P::load(&tally.latest[at]) + strengths * seen.latest).store(&tally.latest[at]);
        strengths.at_least(P::load(&tally.most[at])).store(&tally.most[at]);
      }
      tally.linked += seen.mean * static_cast<float>(std::min(link.count, 1U));
      tally.count += seen.mean * static_cast<float>(link.count);
    }
  }

  const Model* model_ = nullptr;
  PlainVector<Seen> seen_;
  SlotMap slots_;
  std::vector<Tally> tallies_;  // The first stays empty, for items without a slot.
  std::vector<float> visitor_;
};

}  // namespace shoprec::detail
