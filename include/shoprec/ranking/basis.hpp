#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace shoprec {

/// How a model ranks.
enum class Method : std::uint8_t {
  automatic,  ///< A blend of all signals, with weights learned from the shop's own log.
  counts,     ///< Pair counts; no factors.
  factors,    ///< Content-boosted factors; no counts.
  paper,      ///< The algorithm of Geyer-Schulz et al. 2001, unchanged.
};

/// Why an item is in a list.
enum class Basis : std::uint8_t {
  repeat,    ///< Seen together beyond popularity, and an outlier of the logarithmic series.
  together,  ///< Seen together beyond popularity.
  similar,   ///< From factors, attributes or weaker counts.
  popular,   ///< Filler.
  pinned,    ///< Put there by the shop.
  outlier,   ///< An outlier under Method::paper.
};

/// "auto", "counts", "factors" or "paper".
constexpr std::string_view name_of(Method method) {
  constexpr std::array<std::string_view, 4> names{"auto", "counts", "factors", "paper"};
  return names[static_cast<std::size_t>(method)];
}

/// The basis as a word.
constexpr std::string_view name_of(Basis basis) {
  constexpr std::array<std::string_view, 6> names{"repeat",  "together", "similar",
                                                  "popular", "pinned",   "outlier"};
  return names[static_cast<std::size_t>(basis)];
}

}  // namespace shoprec
