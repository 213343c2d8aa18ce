#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <shoprec/core/index.hpp>

namespace shoprec {

/// What the log says of going from one item to another: a partner in a stored list.
struct Link {
  /// The measures of a link. None is negative.
  enum Channel : std::uint8_t {
    share,     ///< The partner's share of the item's company, long baskets counting less.
    recent,    ///< The same, old baskets counting less.
    cosine,    ///< The pair's count over the root of both items' counts.
    after,     ///< The partner's share of what was seen soon after the item.
    before,    ///< The partner's share of what was seen soon before it.
    walk,      ///< How strongly the partner is reached in two steps.
    direct,    ///< The partner's weight in a regression on all items: what others do not explain.
    surprise,  ///< How improbable the count is under the item's logarithmic series.
    channels,  ///< How many there are.
  };

  Index item = 0;           ///< The partner.
  std::uint32_t count = 0;  ///< The baskets that hold both.
  /// For each channel, the upper half of a float.
  std::array<std::uint16_t, channels> strengths{};

  /// One channel.
  [[nodiscard]] float get(std::size_t channel) const {
    return std::bit_cast<float>(std::uint32_t{strengths[channel]} << 16U);
  }
  /// Rounds a channel's value and stores it.
  void set(std::size_t channel, float value) {
    strengths[channel] =
        static_cast<std::uint16_t>((std::bit_cast<std::uint32_t>(value) + 0x8000U) >> 16U);
  }
};

}  // namespace shoprec
