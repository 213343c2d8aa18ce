#pragma once

#include <shoprec/core/execution.hpp>
#include <shoprec/factorization/extensions.hpp>
#include <shoprec/factorization/factor_options.hpp>
#include <shoprec/factorization/losses.hpp>

namespace shoprec {

/// How a ContentBoostedMF is trained. The defaults rank well and need no tuning.
struct ContentBoostedOptions {
  FactorOptions factors{};  ///< The size of the model, and the steps.
  AnyLoss loss{};           ///< SampledSoftmax, SquaredError or the host's own Loss.
  Extensions extensions{};  ///< Which of the paper's extensions are used.
  Execution execution{};    ///< Threads and progress.
  /// Whether eta and lambda are fitted to the data, which a plain step needs. They are taken to be
  /// for ratings of 1 and are scaled to the ratings' size, and where training diverges it starts
  /// again at half of eta. If not, they are used as given and divergence throws.
  bool adapt = false;

  /// The paper's method: equations 2 and 3, or 1a and 3a with attributes. Setting
  /// `factors.negatives` adds sampled unvisited items, with the rating 0.
  static ContentBoostedOptions published(Extensions extensions = {}) {
    return {.factors = FactorOptions::published(),
            .loss = SquaredError{.unvisited_weight = 4},
            .extensions = extensions,
            .adapt = true};
  }
};

}  // namespace shoprec
