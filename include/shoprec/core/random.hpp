#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/plain_vector.hpp>

namespace shoprec {

/// Scatters the bits of a number: the finalizer of SplitMix64 (Steele, Lea and Flood 2014).
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

/// A standard generator with its own distributions, since those of the standard library differ
/// between vendors. Work that runs on threads takes one stream for each piece.
class Random {
 public:
  using result_type = std::uint64_t;  ///< 64 random bits.

  /// Each pair of seed and stream gives its own sequence.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(mix(mix(seed + step) + stream)) {}

  /// The least draw.
  static constexpr result_type min() { return 0; }
  /// The greatest draw.
  static constexpr result_type max() { return ~result_type{0}; }
  /// The next draw.
  result_type operator()() { return mix(state_ += step); }

  /// Uniform on 0 to bound - 1, for a bound from 1 to 2^32.
  Index below(std::size_t bound) { return static_cast<Index>((((*this)() >> 32U) * bound) >> 32U); }
  /// Uniform on [0, 1).
  double uniform() { return static_cast<double>((*this)() >> 11U) * 0x1p-53; }
  /// Standard normal.
  double normal() {
    const double radius = std::sqrt(-2 * std::log1p(-uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }
  /// Puts values in a random order.
  template <class Values>
  void shuffle(Values&& values) {
    const std::span all(std::forward<Values>(values));
    for (std::size_t left = all.size(); left > 1; --left)
      std::swap(all[left - 1], all[below(left)]);
  }

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15U;
  std::uint64_t state_;
};

/// Draws an index in proportion to its weight, in constant time (Walker's alias method).
class WeightedChoice {
 public:
  /// The weights are not negative, and at least one is positive.
  explicit WeightedChoice(std::span<const double> weights) : cells_(weights.size()) {
    const double mean =
        std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
    std::vector<double> mass(weights.size());
    std::vector<Index> light;
    std::vector<Index> heavy;
    for (Index i = 0; i < weights.size(); ++i) {
      mass[i] = weights[i] / mean;
      cells_[i] = {1, i};
      (mass[i] < 1 ? light : heavy).push_back(i);
    }
    while (!light.empty() && !heavy.empty()) {
      const Index filled = light.back();
      const Index donor = heavy.back();
      light.pop_back();
      cells_[filled] = {static_cast<float>(mass[filled]), donor};
      mass[donor] -= 1 - mass[filled];
      if (mass[donor] < 1) {
        heavy.pop_back();
        light.push_back(donor);
      }
    }
  }

  /// One draw.
  Index operator()(Random& random) const {
    const Index cell = random.below(cells_.size());
    return random.uniform() < cells_[cell].own ? cell : cells_[cell].other;
  }

 private:
  struct Cell {
    float own;
    Index other;
  };
  detail::PlainVector<Cell> cells_;
};

}  // namespace shoprec
