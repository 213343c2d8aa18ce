#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// Writes a table in the ways in which people and programs save one.
namespace csv_test {

using Grid = std::vector<std::vector<std::string>>;

/// Cells are split by '^' and rows by line ends. Rows are padded to the header's width.
inline Grid grid_of(std::string_view table) {
  Grid grid{{""}};
  for (const char c : table) {
    if (c == '\n') {
      grid.push_back({""});
    } else if (c == '^') {
      grid.back().emplace_back();
    } else {
      grid.back().back() += c == '~' ? '\n' : c;
    }
  }
  for (auto& row : grid) row.resize(grid[0].size());
  return grid;
}

struct Saving {
  std::string name{};
  char separator = ',';
  std::string line_end = "\n";
  std::string before{};   ///< Above the header.
  std::string between{};  ///< Below each row.
  std::string padding{};  ///< Round each cell.
  bool quote_all = false;
  bool bare_inches = false;  ///< A quote within a cell is no reason to quote it.
  bool last_line_end = true;
  void (*rearrange)(Grid&) = nullptr;
};

inline std::string saved(Grid grid, const Saving& way) {
  if (way.rearrange != nullptr) way.rearrange(grid);
  std::string special{way.separator, '\n'};
  if (!way.bare_inches) special += '"';
  std::string out = way.before;
  for (const auto& row : grid) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string& cell = row[column];
      const bool quoted = way.quote_all || cell.find_first_of(special) != std::string::npos;
      if (column > 0) out += way.separator;
      out += way.padding + (quoted ? "\"" : "");
      for (const char c : cell) out.append(quoted && c == '"' ? 2 : 1, c);
      out += (quoted ? "\"" : "") + way.padding;
    }
    out += way.line_end + way.between;
  }
  if (!way.last_line_end) out.pop_back();
  return out;
}

inline void reverse_rows(Grid& grid) { std::reverse(grid.begin() + 1, grid.end()); }

inline void reverse_columns(Grid& grid) {
  for (auto& row : grid) std::ranges::reverse(row);
}

inline void shout_header(Grid& grid) {
  for (std::string& name : grid[0]) {
    for (char& c : name) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }
}

inline void number_rows(Grid& grid) {
  for (std::size_t row = 0; row < grid.size(); ++row)
    grid[row].insert(grid[row].begin(), row == 0 ? "" : std::to_string(row - 1));
}

inline void add_empty_column(Grid& grid) {
  for (auto& row : grid) row.emplace_back();
}

inline void write_na(Grid& grid) {
  for (auto& row : grid) std::ranges::replace(row, std::string(), std::string("NA"));
}

inline void repeat_header(Grid& grid) { grid.insert(grid.begin() + 2, std::vector(grid[0])); }

inline std::vector<Saving> ways_of_saving() {
  return {
      {.name = "as exported"},
      {.name = "semicolons", .separator = ';'},
      {.name = "tabs", .separator = '\t'},
      {.name = "tabs and bare inch marks", .separator = '\t', .bare_inches = true},
      {.name = "bare inch marks", .bare_inches = true},
      {.name = "byte order mark and quotes", .before = "\xef\xbb\xbf", .quote_all = true},
      {.name = "CRLF", .line_end = "\r\n"},
      {.name = "CR", .line_end = "\r"},
      {.name = "no last line end", .last_line_end = false},
      {.name = "a title", .before = "Export of the shop\n\n"},
      {.name = "details above",
       .separator = ';',
       .before = "sep=;\nDate;2024-01-01\nProduct;All\n"},
      {.name = "empty rows", .between = "\n,,\n  \n"},
      {.name = "spaces round cells", .padding = " "},
      {.name = "rows reversed", .rearrange = reverse_rows},
      {.name = "columns reversed", .rearrange = reverse_columns},
      {.name = "header in capitals", .rearrange = shout_header},
      {.name = "a data frame's index", .rearrange = number_rows},
      {.name = "a separator after each row", .rearrange = add_empty_column},
      {.name = "NA for nothing", .rearrange = write_na},
      {.name = "two exports joined", .rearrange = repeat_header},
  };
}

}  // namespace csv_test
