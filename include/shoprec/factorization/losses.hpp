#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/dense.hpp>
#include <shoprec/core/simd.hpp>
#include <shoprec/data/rating_scale.hpp>

namespace shoprec {

/// `loss(rating, visited, unvisited)` gets the score of one visited item and those of some sampled
/// unvisited ones. It replaces each score with the loss's derivative by that score, and returns
/// the loss. It is called from several threads at once.
template <class L>
concept Loss = std::copy_constructible<L> &&
               requires(const L& loss, float rating, float& visited, std::span<float> unvisited) {
                 { loss(rating, visited, unvisited) } -> std::convertible_to<float>;
               };

/// Half the squared error of equation 2, whose derivative gives the updates 3 and 3a. On visited
/// items alone it is met by predicting the same everywhere; sampled unvisited items have the target
/// 0.
struct SquaredError {
  float unvisited_weight = 1;  ///< How much the unvisited items weigh, all together.

  /// See Loss.
  float operator()(float rating, float& visited, std::span<float> unvisited) const {
    visited -= rating;
    float loss = visited * visited;
    for (float& score : unvisited) {
      const float weight = unvisited_weight / static_cast<float>(unvisited.size());
      loss += weight * score * score;
      score *= weight;
    }
    return loss / 2;
  }
};

namespace detail {

/// The score given to a sampled item that the visitor has seen, which takes it out of the loss.
inline constexpr float masked_score = -1e4F;

/// Replaces a padded row of scores with the softmax's derivatives. Returns the odds against the
/// visited item.
template <class P>
SHOPREC_KERNEL inline float softmax_derivatives(float weight, float& visited, float* unvisited,
                                                std::size_t count) {
  P total{};
  for (std::size_t at = 0; at < count; at += P::lanes) {
    const P odds = (P::load(unvisited + at) - P::all(visited)).exp();
    const P kept = odds.unless_negative(odds - P::all(1e-12F));  // Denormal products are slow.
    kept.store(unvisited + at);
    total = total + kept;
  }
  const float against = total.sum();
  const float scale = weight / (1 + against);
  P::assign(unvisited, unvisited, scale, count);
  visited = -against * scale;
  return against;
}

}  // namespace detail

/// The default: the cross-entropy of picking the visited item among the sampled ones, weighted by
/// its rating. Scores then estimate log(P(item | visitor) / P(item is sampled)), so a model
/// trained with it adds the log of that chance back as the item's bias: the log-q correction.
struct SampledSoftmax {
  /// See Loss.
  float operator()(float rating, float& visited, std::span<float> unvisited) const {
    std::vector<float> row(unvisited.begin(), unvisited.end());
    row.resize(detail::padded(row.size()), detail::masked_score);
    const float weight = weight_of_rating(rating);
    const float against =
        detail::softmax_derivatives<detail::Pack<4>>(weight, visited, row.data(), row.size());
    std::copy_n(row.begin(), unvisited.size(), unvisited.begin());
    return weight * std::log1p(against);
  }
};

static_assert(Loss<SquaredError> && Loss<SampledSoftmax>);

/// Any Loss, behind one type.
class AnyLoss {
 public:
  /// The default loss.
  AnyLoss(SampledSoftmax /*loss*/ = {}) {}  // NOLINT(*-explicit-*)

  /// Another loss.
  template <class L>
    requires(!std::same_as<L, AnyLoss> && Loss<L>)
  AnyLoss(L loss) : own_(std::move(loss)) {}  // NOLINT(*-explicit-*)

  /// Whether it is SampledSoftmax.
  [[nodiscard]] bool is_softmax() const { return !own_; }

  /// Applies the loss to a batch, a row of `unvisited` for each rating, and returns its sum.
  /// Masked scores are kept from it, and get the derivative 0.
  double differentiate(std::span<const float> ratings, std::span<float> visited,
                       DenseRows& unvisited) const {
    double total = 0;
    if (is_softmax()) {
      detail::with_widest_pack([&]<class P>() SHOPREC_KERNEL {
        for (std::size_t row = 0; row < ratings.size(); ++row) {
          const float weight = weight_of_rating(ratings[row]);
          total +=
              weight * std::log(1 + detail::softmax_derivatives<P>(
                                        weight, visited[row], unvisited[row], unvisited.width));
        }
      });
      return total;
    }
    const auto is_masked = [](float score) { return score < detail::masked_score / 2; };
    std::vector<float> open;
    for (std::size_t row = 0; row < ratings.size(); ++row) {
      const std::span scores(unvisited[row], unvisited.width);
      open.clear();
      for (const float score : scores) {
        if (!is_masked(score)) open.push_back(score);
      }
      total += own_(ratings[row], visited[row], open);
      auto derivative = open.begin();
      for (float& score : scores) score = is_masked(score) ? 0 : *derivative++;
    }
    return total;
  }

 private:
  std::function<float(float, float&, std::span<float>)> own_;
};

}  // namespace shoprec
