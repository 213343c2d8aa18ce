#pragma once

#include <vector>

#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/core/top_k.hpp>

namespace shoprec {

/// How alike items are by their attributes: a cosine over features, weighted by what the log says
/// of each attribute. Everything is empty where there are no attributes.
struct Likeness {
  /// For each attribute, how much more often than by chance items of one basket share a value.
  std::vector<float> stickiness{};
  std::vector<float> weights{};  ///< For each feature, the square of its weight in the cosine.
  std::vector<float> scales{};   ///< For each item, one over its norm.
  SparseRows<Scored> alike{};    ///< For each item, those most like it and the cosine, best first.
};

}  // namespace shoprec
