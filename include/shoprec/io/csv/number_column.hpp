#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <string_view>

#include <shoprec/io/csv/columns.hpp>
#include <shoprec/io/csv/numbers.hpp>
#include <shoprec/io/csv/table.hpp>

namespace shoprec::csv::detail {

/// A column of numbers in a log.
class NumberColumn {
 public:
  NumberColumn() = default;
  NumberColumn(const Table& table, const ColumnChooser& chooser, std::size_t column,
               DecimalMark given)
      : column_(column) {
    if (column == no_column) return;
    MarkEvidence evidence;
    for (const Row& row : chooser.sample()) evidence.add(amount_of(row[column]).digits);
    mark_ = settle_mark(table, column, evidence, given);
  }

  [[nodiscard]] std::size_t column() const { return column_; }

  /// Nothing for an empty cell.
  [[nodiscard]] std::optional<double> read(const Table& table, const Row& row) const {
    const std::string_view cell = row[column_];
    if (cell.empty()) return std::nullopt;
    const std::optional<double> value = number_of(cell, mark_);
    if (!value || std::abs(*value) > std::numeric_limits<float>::max()) {
      table.fail_at(row.line, "the cell in ", table.quoted(column_), " is ",
                    is_nan(cell) ? "NaN, " : "", "not a finite number");
    }
    return value;
  }

 private:
  std::size_t column_ = no_column;
  DecimalMark mark_ = DecimalMark::detect;
};

}  // namespace shoprec::csv::detail
