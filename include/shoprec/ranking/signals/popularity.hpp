#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>

#include <shoprec/ranking/signal.hpp>

namespace shoprec::detail {

/// The members of Demand.
enum DemandMember : std::uint8_t {
  overall,      // Baskets that hold the item.
  in_company,   // The same, a basket counting as much as it teaches of each of its items.
  this_season,  // Baskets, fading over a fifth of the log.
  of_late,      // Fading over a twentieth.
  just_now,     // Fading over a hundredth.
  age,          // The share of the log since its first basket, in hundredths.
  led_to,       // Baskets in which something came before it.
  rated,        // The sum of its ratings, where the log has any.
};

/// How much an item is seen, and whether that is rising or falling.
struct PopularitySignal {
  static constexpr SignalInfo info{7, "popularity", true, false};
  static constexpr std::array<float, std::tuple_size_v<Demand> + 2> fixed_weights{};
  static bool applies(const Model& /*model*/) { return true; }

  void begin(const Evidence& /*evidence*/) {}

  static void write(const Evidence& evidence, std::span<const Index> items, Columns out) {
    for (std::size_t row = 0; row < items.size(); ++row) {
      const Demand& demand = evidence.model().demand[items[row]];
      float* next = std::copy(demand.begin(), demand.end(), out[row]);
      const Tally& tally = evidence.tally(items[row]);
      next[0] = 8 * tally.linked;
      next[1] = 4 * tally.count;
    }
  }
};

}  // namespace shoprec::detail
