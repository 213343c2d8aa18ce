#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <shoprec/core/error.hpp>

namespace shoprec {

/// Where a visitor's vector comes from.
enum class VisitorVector : std::uint8_t {
  seen_items,  ///< The decayed sum of the items seen, so that a stranger is answered at once.
  learned,     ///< A learned row of U, as published.
};

/// How a gradient becomes a step.
enum class StepRule : std::uint8_t {
  adagrad,  ///< Each row's rate falls with the gradients that it has had.
  plain,    ///< A constant rate, as in equations 3 and 3a.
};

/// How R, which is about U B' A', is factorized (Peska and Vojtas 2014, section 4).
struct FactorOptions {
  std::size_t factors = 32;    ///< f: the length of each vector.
  std::size_t passes = 8;      ///< Iterations over the ratings.
  float learning_rate = 0.2F;  ///< Eta.
  float regularization = 0;    ///< Lambda of equation 2.
  std::size_t negatives = 64;  ///< Unvisited items sampled for each batch; 0 as published.
  std::size_t batch = 256;     ///< Ratings whose gradients are taken together.
  VisitorVector visitor = VisitorVector::seen_items;  ///< See VisitorVector.
  StepRule step = StepRule::adagrad;                  ///< See StepRule.
  /// Whether A is the identity beside the attributes. If not it is the attributes alone, as
  /// published. Without attributes it is the identity either way.
  bool own_factors = true;
  float own_dropout = 0.2F;  ///< How often an item goes without its own factor, which teaches B.
  float decay = 0.8F;        ///< What an item's weight falls to with each later one, if ordered.
  std::size_t most_per_basket = 64;  ///< With seen_items, the items of a basket that a pass uses.
  std::uint64_t seed = 0;            ///< One seed gives one model, at any thread count.

  /// The paper's settings (section 5.1), for use with SquaredError. It gives no eta or lambda.
  /// These are for ratings of 1: see ContentBoostedOptions::adapt.
  static FactorOptions published() {
    return {.factors = 10,
            .passes = 50,
            .learning_rate = 0.03F,
            .regularization = 3,
            .negatives = 0,
            .batch = 16,
            .visitor = VisitorVector::learned,
            .step = StepRule::plain,
            .own_factors = false,
            .own_dropout = 0};
  }

  /// Throws an Error that names an option that is out of range.
  void check() const {
    using detail::require;
    require(factors >= 1 && factors <= 1024, "factors must be from 1 to 1024, not ", factors);
    require(passes >= 1 && passes <= 100'000, "passes must be from 1 to 100000, not ", passes);
    require(learning_rate > 0 && std::isfinite(learning_rate),
            "learning_rate must be above 0, not ", learning_rate);
    require(regularization >= 0 && std::isfinite(regularization),
            "regularization must be 0 or more, not ", regularization);
    require(negatives <= 4096, "negatives must be at most 4096, not ", negatives);
    require(batch >= 1 && batch <= 65'536, "batch must be from 1 to 65536, not ", batch);
    require(own_dropout >= 0 && own_dropout < 1, "own_dropout must be from 0 to below 1, not ",
            own_dropout);
    require(decay > 0 && decay <= 1, "decay must be above 0 and at most 1, not ", decay);
    require(most_per_basket >= 2, "most_per_basket must be at least 2, not ", most_per_basket);
  }
};

namespace detail {

inline void check_finite(double value, const FactorOptions& options) {
  if (std::isfinite(value)) return;
  throw Diverged(
      text("the factorization diverged: lower learning_rate from ", options.learning_rate));
}

}  // namespace detail
}  // namespace shoprec
