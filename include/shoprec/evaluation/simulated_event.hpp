#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include <shoprec/data/kind.hpp>

namespace shoprec {

/// The feedback of a simulated shop: that of Peska and Vojtas 2014, table 1.
inline constexpr std::array<std::string_view, 4> simulated_feedback_names{"views", "mouse",
                                                                          "scroll", "time_on_page"};

/// A range of (name, number) pairs: none, or all of simulated_feedback_names in their order.
struct SimulatedFeedback {
  std::array<std::pair<std::string_view, double>, 4> values{};  ///< Whole numbers.
  std::size_t count = 0;                                        ///< How many there are.

  /// The first pair.
  [[nodiscard]] auto begin() const { return values.begin(); }
  /// Past the last pair.
  [[nodiscard]] auto end() const { return values.begin() + static_cast<std::ptrdiff_t>(count); }
};

/// An element of a simulated log.
struct SimulatedEvent {
  std::uint32_t session = 0;     ///< From 1, in the order of their starts.
  std::uint32_t user = 0;        ///< From 1; few have a second session.
  std::string_view item{};       ///< Valid while the shop, or a range that it gave, lives.
  std::int64_t time = 0;         ///< Seconds since 1970, rising within a session.
  Kind kind = Kind::view;        ///< A category page, a view, the cart or a purchase.
  SimulatedFeedback feedback{};  ///< Only views have any.
};

}  // namespace shoprec
