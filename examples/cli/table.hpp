#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace cli {

/// Aligned columns for people to read. No cell can steer a terminal.
class Table {
 public:
  using Row = std::vector<std::string>;

  /// `alignment` has '<' or '>' for each column. An empty header is not printed.
  Table(std::string alignment, Row header);

  /// A row of one cell is a caption, which runs across the columns.
  void add(Row row);
  /// Prints the rows added since the last call. Columns never become narrower.
  void flush();

 private:
  std::string alignment_;
  std::vector<std::size_t> widths_;
  std::vector<Row> rows_;
};

}  // namespace cli
