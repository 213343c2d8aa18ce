#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <shoprec/core/dense.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/core/simd.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/factorization/factors.hpp>
#include <shoprec/factorization/losses.hpp>

namespace shoprec::detail {

/// The loss and the gradients of one batch: some baskets, and unvisited items that they share.
/// Sharing them makes the work three matrix products.
///
/// Every vector in play has a slot: first the sampled items, then each basket's items, with its
/// visitor in front where that is learned. A slot is a weighted sum of rows of the parameters.
struct SgdBatch {
  // What the batch is.
  bool learned_visitors = false;
  float decay = 1;
  std::size_t negatives = 0;
  std::vector<Index> items;        // For each slot.
  std::vector<float> ratings;      // For each slot.
  SparseRows<Scored> parts;        // For each slot, the rows that it sums and their weights.
  std::vector<Index> basket_ends;  // The slot after each basket's last.

  // What differentiate() leaves.
  DenseRows gradients;  // For each slot.
  double loss = 0;

  void differentiate(const DenseRows& parameters, const AnyLoss& loss_function) {
    make_room(parameters.width);
    with_widest_pack([&]<class P>() SHOPREC_KERNEL {
      embed<P>(parameters);
      forward<P>();
    });
    const std::size_t examples = targets_.size();
    const std::size_t width = parameters.width;
    for (std::size_t slot = 0; slot < sampled_.width; ++slot) {
      for (std::size_t k = 0; k < width; ++k)
        sampled_[k][slot] = slot < negatives ? vectors_[slot][k] : 0;
    }
    multiply(as_is(visitors_), examples, sampled_, width, scores_[0]);
    with_widest_pack([&]<class P>() SHOPREC_KERNEL {
      P::blend(scores_[0], 1, masks_[0], 1, examples * scores_.width);
    });
    loss = loss_function.differentiate(target_ratings_, target_scores_, scores_);
    multiply(as_transposed(scores_), negatives, visitors_, examples, gradients[0]);
    multiply(as_is(scores_), examples, vectors_, negatives, pulls_[0]);
    with_widest_pack([&]<class P>() SHOPREC_KERNEL { backward<P>(); });
  }

 private:
  void make_room(std::size_t width) {
    const std::size_t rows = whole_tiles(items.size()) + tile_rows;
    for (DenseRows* matrix : {&vectors_, &gradients, &visitors_, &pulls_})
      matrix->make_room(rows, width);
    for (DenseRows* matrix : {&scores_, &masks_}) matrix->make_room(rows, negatives);
    sampled_.make_room(width, negatives);
    running_.make_room(1, width);
    mask_.make_room(2, negatives);
    sampled_items_.clear();
    append<Index>(sampled_items_, {items.data(), negatives});
    sampled_items_.resize(mask_.width);
    for (std::size_t slot = 0; slot < mask_.width; ++slot)
      mask_[1][slot] = slot < negatives ? 0 : masked_score;
    const std::size_t examples = items.size() - negatives - basket_ends.size();
    targets_.resize(examples);
    for (std::vector<float>* column : {&target_ratings_, &target_scores_, &scales_})
      column->resize(examples);
  }

  template <class P>
  SHOPREC_KERNEL void embed(const DenseRows& parameters) {
    const std::size_t width = parameters.width;
    for (std::size_t slot = 0; slot < items.size(); ++slot) {
      const Scored* const first = parts.values.data() + parts.starts[slot];
      const Scored* const last = parts.values.data() + parts.starts[slot + 1];
      for (std::size_t at = 0; at < width; at += P::lanes) {
        P sum{};
        for (const Scored* part = first; part != last; ++part)
          sum.add_product(P::load(parameters[part->item] + at), part->score);
        sum.store(vectors_[slot] + at);
      }
    }
  }

  /// Takes the item of a slot out of the sample for the rest of its basket.
  template <class P>
  SHOPREC_KERNEL void mask_out(std::size_t slot) {
    for (std::size_t at = 0; at < mask_.width; at += P::lanes) {
      (P::load(mask_[0] + at) +
       P::load(&sampled_items_[at]).where_index_is(items[slot], masked_score))
          .store(mask_[0] + at);
    }
  }

  /// Each slot of a basket but the first is a target, for the visitor that the earlier ones make.
  template <class P>
  SHOPREC_KERNEL void forward() {
    const std::size_t width = vectors_.width;
    std::size_t first = negatives;
    std::size_t example = 0;
    for (const Index end : basket_ends) {
      float weights = learned_visitors ? 1 : weight_of_rating(ratings[first]);
      P::assign(running_[0], vectors_[first], weights, width);
      P::assign(mask_[0], mask_[1], 1, mask_.width);
      for (std::size_t slot = learned_visitors ? first + 1 : first;
           slot < (learned_visitors ? end : first + 1); ++slot)
        mask_out<P>(slot);
      for (std::size_t slot = first + 1; slot < end; ++slot, ++example) {
        scales_[example] = visitor_scale(weights);
        P::assign(visitors_[example], running_[0], scales_[example], width);
        targets_[example] = static_cast<Index>(slot);
        target_ratings_[example] = ratings[slot];
        target_scores_[example] = P::dot(visitors_[example], vectors_[slot], width);
        if (!learned_visitors) {
          mask_out<P>(slot);
          P::blend(running_[0], decay, vectors_[slot], weight_of_rating(ratings[slot]), width);
          weights = weights * decay + weight_of_rating(ratings[slot]);
        }
        P::assign(masks_[example], mask_[0], 1, mask_.width);
      }
      first = end;
    }
  }

  /// Runs through each basket backwards; `running_` is the derivative by the visitor's sum.
  template <class P>
  SHOPREC_KERNEL void backward() {
    const std::size_t width = vectors_.width;
    const float kept = learned_visitors ? 1 : decay;
    std::size_t example = targets_.size();
    for (std::size_t basket = basket_ends.size(); basket-- > 0;) {
      const std::size_t first = basket == 0 ? negatives : basket_ends[basket - 1];
      for (std::size_t at = 0; at < width; at += P::lanes) {
        P running{};
        std::size_t row = example;
        for (std::size_t slot = basket_ends[basket] - 1; slot > first; --slot) {
          const float derivative = target_scores_[--row];
          P gradient = P::load(visitors_[row] + at) * derivative;
          gradient.add_product(running, learned_visitors ? 0 : weight_of_rating(ratings[slot]));
          gradient.store(gradients[slot] + at);
          P pull = P::load(pulls_[row] + at);
          pull.add_product(P::load(vectors_[slot] + at), derivative);
          running = running * kept;
          running.add_product(pull, scales_[row]);
        }
        (running * (learned_visitors ? 1 : weight_of_rating(ratings[first])))
            .store(gradients[first] + at);
      }
      example -= basket_ends[basket] - first - 1;
    }
  }

  DenseRows vectors_;   // For each slot.
  DenseRows sampled_;   // The sampled items' vectors, transposed.
  DenseRows visitors_;  // For each example.
  DenseRows scores_;    // For each example and sampled item: the score, then its derivative.
  DenseRows masks_;     // Likewise: masked_score where the visitor has seen the item, else 0.
  DenseRows pulls_;     // For each example, the derivative by its visitor through the sample.
  DenseRows running_;
  DenseRows mask_;  // The mask of the basket under way, and the one that each basket starts with.
  std::vector<Index> sampled_items_;
  std::vector<Index> targets_;
  std::vector<float> target_ratings_;
  std::vector<float> target_scores_;  // Then their derivatives.
  std::vector<float> scales_;
};

}  // namespace shoprec::detail
