#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/io/csv/output.hpp>

namespace shoprec::csv {

/// A column that was used.
struct ColumnUse {
  std::string role{};  ///< Such as "item", "time" or "number attribute".
  std::string name{};  ///< As it stands in the header.
};

/// Rows that were left out for one reason.
struct Skipped {
  std::string reason{};          ///< Such as "no item".
  std::uint64_t rows = 0;        ///< How many.
  std::uint64_t first_line = 0;  ///< The line of the first.
};

/// What was read from a file. It holds column names and counts, and never a cell.
struct Report {
  std::string file{};                ///< The path, or the name of the stream.
  std::uint64_t rows = 0;            ///< Rows below the header, skipped ones too, empty ones not.
  std::vector<ColumnUse> columns{};  ///< The columns used.
  std::vector<Skipped> skipped{};    ///< The rows left out.
  std::vector<std::string> notes{};  ///< Anything else that the reader decided or noticed.

  /// The name of the first column used in this role; empty if there is none.
  [[nodiscard]] std::string_view column(std::string_view role) const {
    const auto use = std::ranges::find(columns, role, &ColumnUse::role);
    return use == columns.end() ? std::string_view() : use->name;
  }

  /// The same as lines for a terminal, without line ends. All but the first are indented.
  [[nodiscard]] std::vector<std::string> lines() const;
};

namespace detail {

/// "1 row", "2 rows".
inline std::string counted(std::uint64_t count, std::string_view noun) {
  return text(count, ' ', noun, count == 1 ? "" : "s");
}

inline void count_skip(Report& report, std::string_view reason, std::uint64_t line) {
  const auto known = std::ranges::find(report.skipped, reason, &Skipped::reason);
  if (known == report.skipped.end()) {
    report.skipped.push_back({std::string(reason), 1, line});
  } else {
    ++known->rows;
  }
}

}  // namespace detail

inline std::vector<std::string> Report::lines() const {
  using detail::text;
  std::vector<std::string> out{text(file, ": ", detail::counted(rows, "row"))};
  for (const ColumnUse& use : columns) {
    const std::string label = text("  ", use.role, ": ");
    const auto line = std::find_if(out.begin() + 1, out.end(),
                                   [&](const std::string& old) { return old.starts_with(label); });
    if (line == out.end()) {
      out.push_back(label + use.name);
    } else {
      *line += ", " + use.name;
    }
  }
  for (const Skipped& skip : skipped) {
    out.push_back(text("  skipped ", detail::counted(skip.rows, "row"), ": ", skip.reason,
                       " (first on line ", skip.first_line, ")"));
  }
  for (const std::string& note : notes) out.push_back("  " + note);
  for (std::string& line : out) line = printable(line);
  return out;
}

}  // namespace shoprec::csv
