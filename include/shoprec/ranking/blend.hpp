#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <shoprec/core/dense.hpp>
#include <shoprec/core/simd.hpp>

namespace shoprec {

/// Turns an item's signals into the log of its chance of being wanted: a network of one hidden
/// layer. Its first unit is linear, and fixed weights use that one alone.
struct Blend {
  std::uint32_t signals = 0;    ///< Bit n is set if it reads the signal whose id is n.
  DenseRows hidden{};           ///< A row for each input, a column for each unit.
  std::vector<float> output{};  ///< For each unit, as many as `hidden` is wide.
};

namespace detail {

/// Puts signals, which span many orders of magnitude, on a logarithmic scale.
inline void compress_inputs(DenseRows& inputs, std::size_t rows) {
  with_widest_pack([&]<class P>() SHOPREC_KERNEL {
    float* const values = inputs[0];
    for (std::size_t at = 0; at < rows * inputs.width; at += P::lanes)
      P::load(values + at).compressed().store(values + at);
  });
}

/// Scores rows of compressed inputs, and leaves the units' activations in `units`.
inline void apply_blend(const Blend& blend, const DenseRows& inputs, std::size_t rows,
                        DenseRows& units, float* scores) {
  const std::size_t width = blend.hidden.width;
  units.make_room(whole_tiles(rows), width);
  multiply(as_is(inputs), rows, blend.hidden, blend.hidden.size(), units[0]);
  with_widest_pack([&]<class P>() SHOPREC_KERNEL {
    for (std::size_t row = 0; row < rows; ++row) {
      float* const unit = units[row];
      const float linear = unit[0];
      P total{};
      for (std::size_t at = 0; at < width; at += P::lanes) {
        const P active = P::load(unit + at).unless_negative(P::load(unit + at));
        active.store(unit + at);
        total.add_product(active, P::load(&blend.output[at]));
      }
      scores[row] = total.sum() + (linear < 0 ? linear : 0) * blend.output[0];
      unit[0] = linear;
    }
  });
}

}  // namespace detail
}  // namespace shoprec
