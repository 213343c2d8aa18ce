#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include <shoprec/core/dense.hpp>
#include <shoprec/core/simd.hpp>
#include <shoprec/core/top_k.hpp>

namespace shoprec {

/// A trained factorization, as plain data.
struct Factors {
  DenseRows items{};          ///< O = AB (equation 4).
  DenseRows features{};       ///< The rows of B that belong to attributes.
  DenseRows visitors{};       ///< U; empty where a visitor is the sum of the items seen.
  std::vector<float> bias{};  ///< For each item, what is added to its scores.
  bool own_factors = true;    ///< See FactorOptions; it decides how much an attribute counts.
  float decay = 1;            ///< What a seen item's weight falls to with each later one.
};

namespace detail {

/// A visitor's vector is the weighted sum of the items seen, times this function of the weights'
/// sum.
inline float visitor_scale(float weights) { return 1 / std::sqrt(weights); }

}  // namespace detail

/// Writes the vector of a visitor who has seen these items, oldest first, each with its weight.
inline void visitor_vector(const Factors& factors, std::span<const Scored> seen, float* out) {
  using P = detail::Pack<4>;
  const std::size_t width = factors.items.width;
  std::fill_n(out, width, 0.0F);
  float weights = 0;
  for (const auto& [item, weight] : seen) {
    P::blend(out, factors.decay, factors.items[item], weight, width);
    weights = weights * factors.decay + weight;
  }
  if (weights > 0) P::assign(out, out, detail::visitor_scale(weights), width);
}

/// Writes a visitor's score for each of these items.
inline void factor_scores(const Factors& factors, const float* visitor,
                          std::span<const Index> items, float* out) {
  detail::with_widest_pack([&]<class P>() SHOPREC_KERNEL {
    for (std::size_t at = 0; at < items.size(); ++at) {
      out[at] =
          P::dot(visitor, factors.items[items[at]], factors.items.width) + factors.bias[items[at]];
    }
  });
}

/// How much each of an item's attributes counts beside its own factor, given how many it has.
inline float attribute_weight(std::size_t features) {
  return 0.5F / std::sqrt(static_cast<float>(features));
}

}  // namespace shoprec
