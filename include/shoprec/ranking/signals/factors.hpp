#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <shoprec/factorization/factors.hpp>
#include <shoprec/ranking/signal.hpp>

namespace shoprec::detail {

/// Paper 2: the item's score under the content-boosted factors.
class FactorSignal {
 public:
  static constexpr SignalInfo info{8, "factors", true, false};
  static constexpr std::array<float, 2> fixed_weights{};
  static bool applies(const Model& model) { return model.factors.items.width > 0; }

  /// Scores have no fixed zero, so they are also set against those of the items seen.
  void begin(const Evidence& evidence) {
    const Factors& factors = evidence.model().factors;
    own_ = 0;
    for (const Evidence::Seen& seen : evidence.seen()) {
      own_ += seen.mean *
              Pack<4>::dot(evidence.visitor(), factors.items[seen.item], factors.items.width);
    }
  }

  void write(const Evidence& evidence, std::span<const Index> items, Columns out) {
    scores_.resize(items.size());
    factor_scores(evidence.model().factors, evidence.visitor(), items, scores_.data());
    for (std::size_t row = 0; row < items.size(); ++row) {
      out[row][0] = scores_[row] / 16;
      out[row][1] = (scores_[row] - own_) / 16;
    }
  }

 private:
  float own_ = 0;
  std::vector<float> scores_;
};

}  // namespace shoprec::detail
