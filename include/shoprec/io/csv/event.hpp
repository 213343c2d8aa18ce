#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace shoprec::csv {

/// One event of a log. Its text is borrowed from the reader, and valid until the next is read.
struct Event {
  /// The session or order as it stands in the file; for a file of baskets, the line's number. It
  /// may be empty, and two users' sessions may have the same id: a visit is the pair of the two.
  std::string_view session{};
  std::string_view user{};       ///< May be empty, but not where the session is.
  std::string_view item{};       ///< The product's id where the catalogue knows it. Never empty.
  std::optional<double> time{};  ///< Seconds since 1970 in UTC; small numbers stay as they are.
  /// The shop's own word, which kind_of() reads: it may mean no interest. "purchase" in a file of
  /// orders, and empty where the file does not say.
  std::string_view kind{};
  std::span<const std::pair<std::string_view, double>> feedback{};  ///< Such as {"scroll", 12}.
};

}  // namespace shoprec::csv
