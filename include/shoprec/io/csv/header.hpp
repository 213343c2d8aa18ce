#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include <shoprec/io/csv/names.hpp>
#include <shoprec/io/csv/rows.hpp>

/// Finds a table's separator and header at the start of its text.
namespace shoprec::csv::detail {

/// A header lies within this many rows, and this many bytes, of the start.
inline constexpr std::size_t header_rows = 50;
inline constexpr std::size_t header_bytes = std::size_t{1} << 18U;

/// A row as a candidate for the header.
struct Heading {
  char separator = ',';
  std::size_t row = npos;
  std::size_t known = 0;   ///< Cells that are names of columns.
  std::size_t filled = 0;  ///< Cells that are not empty.
  bool names_item = false;
};

inline Heading judge_heading(const Row& row, std::span<const std::string> asked) {
  Heading heading;
  for (std::size_t column = 0; column < row.size; ++column) {
    const std::string_view cell = trimmed(row.raw(column));
    if (cell.empty()) continue;
    ++heading.filled;
    if (cell.size() > longest_name) continue;
    const std::string key = key_of(cell);
    const bool is_asked = std::ranges::find(asked, lower_case(cell)) != asked.end() ||
                          std::ranges::find(asked, folded(cell)) != asked.end();
    const bool is_id = row.size > 1 && has_word(cell, "id") && std::ranges::none_of(cell, is_digit);
    heading.known += !key.empty() || is_asked || is_id ? 1 : 0;
    for (const Role role : {Role::id, Role::sku, Role::title})
      heading.names_item = heading.names_item || is_asked || has_role(key, role);
  }
  return heading;
}

/// The first row that names columns, unless it is a caption above a fuller one.
inline Heading find_heading(const RowParser& rows, std::span<const std::string> asked) {
  Heading best;
  for (std::size_t row = 0; row < std::min(rows.size(), header_rows); ++row) {
    if (best.names_item && rows[row].size <= best.filled) continue;
    const Heading heading = judge_heading(rows[row], asked);
    if (heading.known > best.known &&
        (heading.filled > best.filled || (heading.names_item && !best.names_item))) {
      best = heading;
      best.row = row;
    }
  }
  best.separator = rows.separator();
  return best;
}

/// `asked` holds the names that options give, folded and in lower case. Without a header, the
/// separator is the one that makes most cells.
inline Heading find_heading(std::string_view start, std::span<const std::string> asked) {
  start = start.substr(0, header_bytes);
  Heading best;
  for (const char separator : {',', ';', '\t', '|'}) {
    if (separator != ',' && start.find(separator) == npos) continue;
    RowParser rows(separator);
    rows.parse(start, true);
    Heading heading = find_heading(rows, asked);
    for (std::size_t row = 0; heading.known == 0 && row < rows.size(); ++row)
      heading.filled += rows[row].size - 1;
    if (std::tie(heading.known, heading.filled) > std::tie(best.known, best.filled)) best = heading;
  }
  return best;
}

}  // namespace shoprec::csv::detail
