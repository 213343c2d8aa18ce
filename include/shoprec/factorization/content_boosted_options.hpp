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

  /// The paper's method: equations 2 and 3, or 1a and 3a with attributes. Setting
  /// `factors.negatives` adds sampled unvisited items, with the rating 0.
  static ContentBoostedOptions published(Extensions extensions = {}) {
    return {
        .factors = FactorOptions::published(), .loss = SquaredError{}, .extensions = extensions};
  }
};

}  // namespace shoprec
