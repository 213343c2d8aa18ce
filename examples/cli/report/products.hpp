#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <shoprec/recommender.hpp>

namespace report {

/// Every product's list: as data for page.js, and added up for the summary.
struct Products {
  /// JSON. `products` has [id, title, baskets, standing, aliases...] for each item, with 1 for the
  /// baskets of a rare one; `features` has the attributes that reasons name.
  std::string names{};
  /// A line of JSON for each item, which the page parses when it is asked for:
  /// [entries, histogram, fit]. An entry is [item, basis, count, expected, features...], or 0 where
  /// it is withheld; `entries` is null if no list was made. The histogram is count and partners in
  /// turn. A fit is [q, partners expected with a count of 1, cut or 0, p-value or null, rejected].
  std::string lists{};

  // Over the whole lists of the products on offer, withheld entries included.
  std::size_t pages = 0;                     ///< The lists that were made.
  std::vector<std::uint32_t> appearances{};  ///< For each item, the lists that hold it.
  std::array<std::uint64_t, 6> by_basis{};   ///< For each Basis, its entries.
};

/// Asks for each product's list of ten.
Products survey_products(const shoprec::Recommender<std::string>& shop);

}  // namespace report
