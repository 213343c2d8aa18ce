#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <shoprec/factorization/factors.hpp>
#include <shoprec/ranking/scorer.hpp>

namespace shoprec::detail {

/// Method::factors. It has no lists to draw candidates from, so it scans the catalogue.
class FactorScorer final : public Scorer {
 public:
  void begin(const Model& model, std::span<const Scored> visit) override {
    model_ = &model;
    visitor_.resize(model.factors.items.width);
    visitor_vector(model.factors, visit, visitor_.data());
  }

  void propose(ItemTest /*eligible*/, std::size_t /*count*/,
               std::vector<Index>& /*candidates*/) override {}

  void score(std::span<const Index> items, TopK& best) override {
    scores_.resize(items.size());
    factor_scores(model_->factors, visitor_.data(), items, scores_.data());
    for (std::size_t at = 0; at < items.size(); ++at) best.offer(items[at], scores_[at]);
  }

  [[nodiscard]] bool is_similar(Index /*item*/) const override { return true; }

 private:
  const Model* model_ = nullptr;
  std::vector<float> visitor_;
  std::vector<float> scores_;
};

}  // namespace shoprec::detail
