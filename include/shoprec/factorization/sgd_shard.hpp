#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/dense.hpp>
#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/simd.hpp>
#include <shoprec/factorization/losses.hpp>
#include <shoprec/factorization/sgd_batch.hpp>

namespace shoprec::detail {

/// One batch's part in a round of SGD: the steps that its gradients call for. They are listed in
/// groups that share no row and no cache line, so that each worker can take one.
struct alignas(128) SgdShard {
  static constexpr std::size_t most_groups = 16;

  struct Step {
    Index row;
    Index slot;
    float weight;
  };

  std::span<const Index> rows;  // Of R.
  DenseRows gradients;          // For each slot.
  std::vector<float> squares;   // Of each slot's gradient.
  std::array<PlainVector<Step>, most_groups> steps;
  double loss = 0;

  /// `groups` is a power of two.
  void take(SgdBatch& batch, const DenseRows& parameters, const AnyLoss& loss_function,
            std::size_t groups) {
    std::swap(gradients, batch.gradients);
    batch.differentiate(parameters, loss_function);
    std::swap(gradients, batch.gradients);
    loss = batch.loss;
    squares.resize(batch.items.size());
    with_widest_pack([&]<class P>() SHOPREC_KERNEL {
      for (std::size_t slot = 0; slot < squares.size(); ++slot)
        squares[slot] = P::dot(gradients[slot], gradients[slot], gradients.width);
    });
    for (PlainVector<Step>& group : steps) group.clear();
    for (Index slot = 0; slot < batch.items.size(); ++slot) {
      for (const auto& [row, weight] : batch.parts[slot])
        steps[row / 16 & (groups - 1)].push_back({row, slot, weight});
    }
  }
};

}  // namespace shoprec::detail
