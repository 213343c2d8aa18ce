#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <shoprec/core/accumulator.hpp>
#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/simd.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/ranking/links.hpp>
#include <shoprec/repeat_buying/fit_repeat_buying.hpp>
#include <shoprec/training/learn_demand.hpp>
#include <shoprec/training/learn_direct.hpp>

namespace shoprec::detail {

/// Three sums that are added in one instruction. The first is positive once anything is added.
struct ThreeSums {
  Pack<4> sums{};

  ThreeSums() = default;
  ThreeSums(float a, float b, float c) : sums{Pack<4>::Floats{a, b, c, 0}} {}

  explicit operator bool() const { return sums.v[0] != 0; }
  void operator+=(const ThreeSums& other) { sums = sums + other.sums; }
  float operator[](std::size_t at) const { return sums.v[at]; }
};

/// What the rows of links are counted from.
struct LinkSource {
  const Log* log;
  const PairRows* rows;
  PlainVector<ThreeSums> of_basket;  // 1, its pairs' weight, and that weight faded.
  std::vector<float> root;           // For each item, one over the root of its count.
  std::size_t length;                // Of a row of links.
};

/// Counts one item's row and keeps its best partners, best first.
class LinkCounter {
 public:
  explicit LinkCounter(const LinkSource& source)
      : source_(&source),
        together_(source.log->item_count),
        near_(source.log->ordered ? source.log->item_count : 0) {}

  /// `q` is that of the item's logarithmic series, or 0.
  void count(Index item, float q, std::vector<Link>& out) {
    const Log& log = *source_->log;
    ThreeSums totals;
    ThreeSums near_totals;
    source_->rows->for_each_basket(item, [&](Index basket, std::span<const Index> items) {
      const ThreeSums weights = source_->of_basket[basket];
      together_.add(items, weights);
      totals.sums.add_product(weights.sums, static_cast<float>(items.size() - 1));
      if (log.ordered) add_neighbours(items, item, near_totals);
    });
    const float to_share = 1 / (totals[1] + 2);
    const float to_recent = 1 / (totals[2] + 1);
    const float to_after = 1 / (near_totals[1] + 2);
    const float to_before = 1 / (near_totals[2] + 2);
    best_.clear();
    float bar = 0;
    for (const Index other : together_.used()) {
      float score = together_[other][1] * to_share + together_[other][2] * to_recent;
      if (log.ordered) score += near_[other][1] * to_after + near_[other][2] * to_before / 2;
      score *= source_->root[other];  // Or the same bestsellers would fill every row.
      if (score < bar || other == item) continue;
      best_.offer(other, score);
      if (best_.size() == 4 * source_->length) bar = best_.keep_and_bar(source_->length);
    }
    best_.keep_sorted(source_->length);

    const float log_q = q > 0 ? std::log(q) : 0;
    for (std::size_t at = 0; at < best_.size(); ++at) {
      const Index other = best_[at].item;
      const float count = together_[other][0];
      Link& link =
          out.emplace_back(Link{.item = other, .count = static_cast<std::uint32_t>(count)});
      link.set(Link::share, together_[other][1] * to_share);
      link.set(Link::recent, together_[other][2] * to_recent);
      link.set(Link::cosine, count * source_->root[item] * source_->root[other]);
      // -log(p(count) / p(1)), by equation 1.
      if (q > 0 && count > 1)
        link.set(Link::surprise, (std::log(count) - (count - 1) * log_q) / 200);
      if (!log.ordered) continue;
      link.set(Link::after, near_[other][1] * to_after);
      link.set(Link::before, near_[other][2] * to_before);
    }
    together_.clear();
    near_.clear();
  }

 private:
  void add_neighbours(std::span<const Index> items, Index item, ThreeSums& totals) {
    constexpr std::size_t reach = 8;
    const auto at =
        static_cast<std::size_t>(std::find(items.begin(), items.end(), item) - items.begin());
    for (std::size_t other = at - std::min(at, reach);
         other < std::min(items.size(), at + reach + 1); ++other) {
      if (other == at) continue;
      const float closeness = 1 / (static_cast<float>(other) - static_cast<float>(at));
      const ThreeSums sums(1, std::max(closeness, 0.0F), std::max(-closeness, 0.0F));
      near_.add(items[other], sums);
      totals += sums;
    }
  }

  const LinkSource* source_;
  Accumulator<ThreeSums> together_;
  Accumulator<ThreeSums> near_;  // 1, how soon after, how soon before.
  TopK best_;
};

/// Adds the second step to one item's links, and fills a short row with what it reaches.
class LinkWalker {
 public:
  static constexpr std::size_t breadth = 16;

  /// `steps` has each item's first few links, with a weight for each: the root of its
  /// chance, since a thin count overstates the first links of a row.
  LinkWalker(const SparseRows<Scored>& steps, std::size_t length)
      : steps_(&steps), length_(length), reached_(steps.size()), linked_(steps.size()) {}

  void extend(Index item, std::span<const Link> direct, std::vector<Link>& out) {
    for (const Scored& first : (*steps_)[item]) __builtin_prefetch((*steps_)[first.item].data());
    for (const Scored& first : (*steps_)[item]) {
      for (const Scored& second : (*steps_)[first.item])
        reached_.add(second.item, first.score * second.score);
    }
    linked_[item] = 1;
    for (const Link& link : direct) {
      out.emplace_back(link).set(Link::walk, reached_[link.item]);
      linked_[link.item] = 1;
    }
    best_.clear();
    reached_.drain([&](Index other, float chance) {
      if (direct.size() < length_ && linked_[other] == 0) best_.offer(other, chance);
    });
    best_.keep(std::min<std::size_t>(length_ - direct.size(), 32));
    for (std::size_t at = 0; at < best_.size(); ++at)
      out.emplace_back(Link{.item = best_[at].item}).set(Link::walk, best_[at].score);
    linked_[item] = 0;
    for (const Link& link : direct) linked_[link.item] = 0;
  }

 private:
  const SparseRows<Scored>* steps_;
  std::size_t length_;
  Accumulator<float> reached_;
  std::vector<char> linked_;
  TopK best_;
};

/// Each item's links. `q` has that of each item's logarithmic series, or 0; for `whole` see
/// learn_demand().
inline SparseRows<Link> learn_links(const Log& log, const PairRows& rows, std::span<const float> q,
                                    std::size_t whole, Workers& workers) {
  const std::size_t items = log.item_count;
  LinkSource source{&log, &rows, {}, {}, std::clamp<std::size_t>(600'000 / items, 48, 200)};
  for (std::size_t basket = 0; basket < log.baskets.size(); ++basket) {
    const float weight = pair_weight(log.baskets[basket].size());
    const float lately = faded(log.baskets.size() - 1 - basket, static_cast<float>(whole) / 4.5F);
    source.of_basket.push_back({1, weight, weight * lately});
  }
  for (const std::uint32_t count : rows.baskets())
    source.root.push_back(1 / std::sqrt(static_cast<float>(count) + 5));

  PerWorker<LinkCounter> counters(workers, source);
  SparseRows<Link> direct = make_rows<Link>(
      workers, "linking items", items, [&](Index item, std::vector<Link>& row, std::size_t worker) {
        counters[worker].count(item, q[item], row);
      });
  learn_direct(log, direct, workers);
  SparseRows<Scored> steps;
  for (Index item = 0; item < items; ++item) {
    for (const Link& link :
         direct[item].first(std::min(direct[item].size(), LinkWalker::breadth))) {
      steps.values.push_back(
          {link.item, std::sqrt(link.get(Link::share) + link.get(Link::after)) / 4 + 1e-9F});
    }
    steps.end_row();
  }
  PerWorker<LinkWalker> walkers(workers, steps, source.length);
  return make_rows<Link>(workers, "following links", items,
                         [&](Index item, std::vector<Link>& row, std::size_t worker) {
                           walkers[worker].extend(item, direct[item], row);
                         });
}

}  // namespace shoprec::detail
