#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/dense.hpp>
#include <shoprec/core/error.hpp>
#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/random.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/factorization/factor_options.hpp>
#include <shoprec/factorization/factors.hpp>
#include <shoprec/factorization/losses.hpp>
#include <shoprec/factorization/sgd_batch.hpp>
#include <shoprec/factorization/sgd_shard.hpp>

namespace shoprec {

/// The known entries of R, borrowed: a row for each visitor or basket.
struct Ratings {
  const SparseRows<Index>* items = nullptr;  ///< The items of each row.
  std::span<const float> values{};           ///< For each entry; if empty, every rating is 1.
  bool ordered = false;                      ///< Whether a row's items are in the order seen.
  Index first_row = 0;  ///< A pass leaves out the rows before this, which were learned already.
};

/// The attributes' part of A: for each item, its features and how much each counts.
struct AttributeMatrix {
  SparseRows<Scored> rows{};  ///< Empty, or one for each item.
  std::size_t features = 0;   ///< The number of columns.
};

/// A from Boolean features: ones as published, or scaled to stand beside the items' own factors.
inline AttributeMatrix attribute_matrix(const SparseRows<Index>& features, std::size_t columns,
                                        const FactorOptions& options) {
  AttributeMatrix matrix{.features = columns};
  for (std::size_t item = 0; item < features.size(); ++item) {
    for (const Index feature : features[item]) {
      matrix.rows.values.push_back(
          {feature, options.own_factors ? attribute_weight(features[item].size()) : 1});
    }
    matrix.rows.end_row();
  }
  return matrix;
}

/// The one SGD loop, on indices. The published cases and the default differ only in A, the loss
/// and the visitor's vector.
///
/// A round takes the gradients of several batches from the same parameters, then steps each row
/// in a fixed order. Both halves run on threads, and neither depends on how many there are.
class Sgd {
  using Shard = detail::SgdShard;

 public:
  /// `visitors` is the number of rows of R; it matters only where their vectors are learned.
  Sgd(std::size_t items, AttributeMatrix attributes, std::size_t visitors,
      const FactorOptions& options, AnyLoss loss = {})
      : options_(options),
        loss_(std::move(loss)),
        attributes_(std::move(attributes)),
        items_(items),
        has_own_(options.own_factors || attributes_.features == 0),
        learned_(options.visitor == VisitorVector::learned),
        first_feature_(has_own_ ? items : 0),
        first_visitor_(first_feature_ + attributes_.features) {
    options.check();
    detail::require(options.negatives > 0 || !loss_.is_softmax(),
                    "the sampled softmax needs negatives above 0");
    const std::size_t rows = first_visitor_ + (learned_ ? visitors : 0);
    parameters_ = DenseRows::zeros(rows, options.factors);
    squares_.assign(rows, 0);
    Random random(options.seed);
    const double spread = 0.5 / std::sqrt(static_cast<double>(options.factors));
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t k = 0; k < options.factors; ++k)
        parameters_[row][k] = static_cast<float>(spread * (random.uniform() - 0.5));
    }
  }

  /// Makes `passes` passes, going on from the factors as they stand. Returns the last one's mean
  /// loss. Throws if the loss diverges.
  double run(const Ratings& ratings, std::size_t passes, Workers& workers) {
    ordered_ = ratings.ordered;
    survey(ratings);
    std::vector<Index> order;
    std::size_t slots = 0;
    for (Index row = ratings.first_row; row < ratings.items->size(); ++row) {
      if (slots_of(ratings, row) < 2) continue;
      order.push_back(row);
      slots += slots_of(ratings, row);
    }
    if (order.empty()) return 0;
    const WeightedChoice sampler(chances_);
    // A small log needs many steps more than it needs threads.
    std::vector<Shard> shards(
        options_.step == StepRule::plain
            ? 1
            : std::clamp<std::size_t>(slots / options_.batch / 128 * 2, 2, 16));
    detail::PerWorker<Draft> drafts(workers);
    double loss = 0;
    for (std::size_t pass = 0; pass < passes; ++pass) {
      Random(options_.seed, ++streams_).shuffle(order);
      loss = 0;
      for (std::span<const Index> left = order; !left.empty();) {
        workers.report("learning factors",
                       (static_cast<double>(pass + 1) -
                        static_cast<double>(left.size()) / static_cast<double>(order.size())) /
                           static_cast<double>(passes));
        loss += run_round(ratings, sampler, left, shards, drafts, workers);
      }
      detail::check_finite(loss, options_);
    }
    return loss / static_cast<double>(slots - order.size());
  }

  /// The factors as they stand. An item that has had no events is its attributes alone.
  [[nodiscard]] Factors factors() const {
    const auto rows = [&](std::size_t first, std::size_t last) {
      return DenseRows{parameters_.width, {parameters_[first], parameters_[last]}};
    };
    Factors out{.items = DenseRows::zeros(items_, options_.factors),
                .features = rows(first_feature_, first_visitor_),
                .visitors = rows(first_visitor_, parameters_.size()),
                .bias = std::vector<float>(items_),
                .own_factors = options_.own_factors,
                .decay = decay()};
    std::vector<Scored> parts;
    for (Index item = 0; item < items_; ++item) {
      const bool known = item < chances_.size() && chances_[item] > 0;
      parts.clear();
      append_parts(item, known, parts);
      for (const auto& [row, weight] : parts)
        detail::Pack<4>::blend(out.items[item], 1, parameters_[row], weight, out.items.width);
      if (loss_.is_softmax() && known)
        out.bias[item] = static_cast<float>(std::log(chances_[item]));
    }
    for (const float value : out.items.values) detail::check_finite(value, options_);
    return out;
  }

 private:
  /// A worker's scratch space, which stays in its cache.
  struct Draft {
    detail::SgdBatch batch;
    std::vector<Index> entries;
  };

  [[nodiscard]] float decay() const { return ordered_ ? options_.decay : 1; }

  [[nodiscard]] std::size_t slots_of(const Ratings& ratings, Index row) const {
    const std::size_t size = (*ratings.items)[row].size();
    return learned_ ? size + 1 : std::min(size, options_.most_per_basket);
  }

  void append_parts(Index item, bool with_own, std::vector<Scored>& parts) const {
    if (has_own_ && with_own) parts.push_back({item, 1});
    for (const auto& [feature, weight] : attributes_.rows.row_or_empty(item)) {
      parts.push_back({static_cast<Index>(first_feature_ + feature), weight});
    }
  }

  /// Unvisited items are drawn by the square root of their popularity. Lambda is spread over a
  /// row's steps, so that a pass applies it once, as equation 3 does.
  void survey(const Ratings& ratings) {
    chances_.assign(items_, 0);
    for (const Index item : ratings.items->values) ++chances_[item];
    shrinkage_.assign(options_.regularization > 0 ? parameters_.size() : 0, 0);
    std::vector<Scored> parts;
    for (Index item = 0; item < items_ && !shrinkage_.empty(); ++item) {
      parts.clear();
      append_parts(item, true, parts);
      for (const Scored& part : parts) shrinkage_[part.item] += static_cast<float>(chances_[item]);
    }
    for (float& steps : shrinkage_) steps = options_.regularization / std::max(steps, 1.0F);
    for (double& chance : chances_) chance = std::sqrt(chance);
  }

  double run_round(const Ratings& ratings, const WeightedChoice& sampler,
                   std::span<const Index>& left, std::span<Shard> shards,
                   detail::PerWorker<Draft>& drafts, Workers& workers) {
    std::size_t used = 0;
    for (; used < shards.size() && !left.empty(); ++used) {
      std::size_t taken = 0;
      for (std::size_t slots = 0; slots < options_.batch && taken < left.size();)
        slots += slots_of(ratings, left[taken++]);
      shards[used].rows = left.first(taken);
      left = left.subspan(taken);
    }
    shards = shards.first(used);
    const std::size_t groups = std::bit_floor(std::min({workers.size(), used, Shard::most_groups}));
    workers.for_each({}, used, 1, [&](std::size_t at, std::size_t, std::size_t worker) {
      Random random(options_.seed, streams_ + 1 + at);
      draw_batch(ratings, sampler, shards[at].rows, random, drafts[worker]);
      shards[at].take(drafts[worker].batch, parameters_, loss_, groups);
    });
    streams_ += used;
    workers.for_each({}, groups, 1, [&](std::size_t group, std::size_t, std::size_t) {
      for (const Shard& shard : shards) step(shard, shard.steps[group]);
    });
    double loss = 0;
    for (const Shard& shard : shards) loss += shard.loss;
    return loss;
  }

  void draw_batch(const Ratings& ratings, const WeightedChoice& sampler,
                  std::span<const Index> rows, Random& random, Draft& draft) const {
    detail::SgdBatch& batch = draft.batch;
    batch.learned_visitors = learned_;
    batch.decay = decay();
    batch.negatives = options_.negatives;
    batch.items.clear();
    batch.ratings.clear();
    batch.basket_ends.clear();
    batch.parts.starts.resize(1);
    batch.parts.values.clear();
    const auto add_slot = [&](Index item, float rating) {
      batch.items.push_back(item);
      batch.ratings.push_back(rating);
    };
    for (const Index row : rows) {
      __builtin_prefetch((*ratings.items)[row].data());
      if (!ratings.values.empty()) __builtin_prefetch(&ratings.values[ratings.items->starts[row]]);
    }
    while (batch.items.size() < options_.negatives) add_slot(sampler(random), 0);
    for (const Index row : rows) {
      if (learned_) add_slot(static_cast<Index>(items_ + row), 0);
      for (const Index entry : pick_entries(ratings, row, random, draft.entries)) {
        add_slot(ratings.items->values[entry], ratings.values.empty() ? 1 : ratings.values[entry]);
      }
      batch.basket_ends.push_back(static_cast<Index>(batch.items.size()));
    }
    for (const Index item : batch.items) {
      const std::span<const Scored> features = attributes_.rows.row_or_empty(item);
      __builtin_prefetch(features.data());
      __builtin_prefetch(features.data() + features.size());
      if (item >= items_ || !has_own_) continue;
      __builtin_prefetch(parameters_[item]);
      __builtin_prefetch(parameters_[item] + detail::widest_lanes);
      __builtin_prefetch(&squares_[item]);
    }
    for (const Index item : batch.items) {
      if (item >= items_) {
        batch.parts.values.push_back({static_cast<Index>(first_visitor_ + item - items_), 1});
      } else {
        append_parts(
            item,
            attributes_.rows.row_or_empty(item).empty() || random.uniform() >= options_.own_dropout,
            batch.parts.values);
      }
      batch.parts.end_row();
    }
  }

  /// A stretch of an ordered basket, or a sample of another in a new order.
  std::span<const Index> pick_entries(const Ratings& ratings, Index row, Random& random,
                                      std::vector<Index>& entries) const {
    const std::size_t size = (*ratings.items)[row].size();
    const std::size_t count = learned_ ? size : slots_of(ratings, row);
    entries.resize(size);
    std::iota(entries.begin(), entries.end(), ratings.items->starts[row]);
    if (ordered_) return std::span(entries).subspan(random.below(size - count + 1), count);
    for (std::size_t at = 0; at < count; ++at)
      std::swap(entries[at], entries[at + random.below(size - at)]);
    return std::span(entries).first(count);
  }

  void step(const Shard& shard, std::span<const Shard::Step> steps) {
    // Another core may have written the gradients.
    for (std::size_t at = 0; at < shard.squares.size() * parameters_.width;
         at += detail::widest_lanes)
      __builtin_prefetch(shard.gradients[0] + at);
    const float per_factor = 1 / static_cast<float>(options_.factors);
    detail::with_widest_pack([&]<class P>() SHOPREC_KERNEL {
      for (const auto& [row, slot, weight] : steps) {
        float rate = options_.learning_rate;
        if (options_.step == StepRule::adagrad) {
          squares_[row] += weight * weight * shard.squares[slot] * per_factor;
          rate /= std::sqrt(squares_[row] + 1e-3F);
        }
        const float kept = shrinkage_.empty() ? 1 : std::max(1 - rate * shrinkage_[row], 0.0F);
        P::blend(parameters_[row], kept, shard.gradients[slot], -rate * weight, parameters_.width);
      }
    });
  }

  FactorOptions options_;
  AnyLoss loss_;
  AttributeMatrix attributes_;
  std::size_t items_;
  bool has_own_;
  bool learned_;
  bool ordered_ = false;
  std::size_t first_feature_;  // The parameters are the items' own rows, the features', then U.
  std::size_t first_visitor_;
  DenseRows parameters_;
  std::vector<float, detail::LineAllocator<float>> squares_;
  std::vector<float> shrinkage_;
  std::vector<double> chances_;
  std::uint64_t streams_ = 0;
};

}  // namespace shoprec
