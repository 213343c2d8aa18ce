#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/io/csv/names.hpp>
#include <shoprec/io/csv/numbers.hpp>
#include <shoprec/io/csv/table.hpp>

/// Chooses columns by their names, and by the first rows where names do not decide.
namespace shoprec::csv::detail {

using Columns = std::vector<std::size_t>;

class ColumnChooser {
 public:
  /// Valid until the table's first next().
  explicit ColumnChooser(const Table& table) : table_(&table), sample_(table.sample()) {}

  [[nodiscard]] const std::vector<Row>& sample() const { return sample_; }

  /// The column with this name, or no_column. Case and spacing count only between look-alikes.
  [[nodiscard]] std::size_t find(const std::string& name) const {
    std::size_t found = no_column;
    const std::string plain = folded(name);
    for (std::size_t column = 0; column < table_->width(); ++column) {
      if (table_->name(column) == name) return column;
      if (found == no_column && !plain.empty() && folded(table_->name(column)) == plain)
        found = column;
    }
    return found;
  }

  /// The column that an option names, or no_column for "none".
  [[nodiscard]] std::size_t named(const std::string& name, std::string_view option) const {
    const std::size_t column = find(name);
    if (column == no_column && name != "none")
      table_->refuse("there is no column '", printable(name), "', which ", option, " names");
    return column;
  }

  /// The columns whose names have this role.
  [[nodiscard]] Columns all(Role role) const {
    Columns columns;
    for (std::size_t column = 0; column < table_->width(); ++column) {
      if (has_role(table_->key(column), role)) columns.push_back(column);
    }
    return columns;
  }

  /// Those of `columns` whose names are likeliest for the role. One with values beats one without.
  [[nodiscard]] Columns likeliest(Columns columns, Role role) const {
    keep_best(columns, [&](std::size_t column) { return is_blank(column) ? 1U : 0U; });
    keep_best(columns, [&](std::size_t column) { return rank_of(table_->key(column), role); });
    return columns;
  }

  /// The one of `columns`, or no_column. Throws where two differ.
  [[nodiscard]] std::size_t only(const Columns& columns, std::string_view role) const {
    for (const std::size_t other : columns) {
      const auto agrees = [&](const Row& row) { return row[other] == row[columns[0]]; };
      if (std::ranges::all_of(sample_, agrees)) continue;
      table_->refuse("either ", table_->quoted(columns[0]), " or ", table_->quoted(other),
                     " could be the ", role, "; name one with --", role, "-column");
    }
    return columns.empty() ? no_column : columns[0];
  }

  /// The column that the option `--ROLE-column` names, else the likeliest.
  [[nodiscard]] std::size_t choose(Role role, std::string_view name,
                                   const std::string& asked) const {
    if (!asked.empty()) return named(asked, text("--", name, "-column"));
    return only(likeliest(all(role), role), name);
  }

  /// The likeliest column for a role in which a tie does no harm; the first by name.
  [[nodiscard]] std::size_t any(Role role) const { return any(all(role), role); }
  [[nodiscard]] std::size_t any(const Columns& columns, Role role) const {
    const Columns best = likeliest(columns, role);
    const auto key = [&](std::size_t column) { return table_->key(column); };
    return best.empty() ? no_column : *std::ranges::min_element(best, {}, key);
  }

  /// Keeps the columns with the lowest `cost`.
  template <class Cost>
  static void keep_best(Columns& columns, const Cost& cost) {
    if (columns.size() < 2) return;
    Columns best;
    std::size_t lowest = npos;
    for (const std::size_t column : columns) {
      const std::size_t value = cost(column);
      if (value < lowest) best.clear();
      lowest = std::min(lowest, value);
      if (value == lowest) best.push_back(column);
    }
    columns = std::move(best);
  }

  /// The number of first rows whose cell is not empty and passes `test`.
  template <class Test>
  [[nodiscard]] std::size_t count(std::size_t column, const Test& test) const {
    return static_cast<std::size_t>(std::ranges::count_if(sample_, [&](const Row& row) {
      const std::string_view cell = row.word(column);
      return !cell.empty() && test(cell);
    }));
  }
  [[nodiscard]] std::size_t filled(std::size_t column) const {
    return count(column, [](std::string_view) { return true; });
  }
  /// Whether more than half of the cells that are not empty pass `test`.
  template <class Test>
  [[nodiscard]] bool mostly(std::size_t column, const Test& test) const {
    return column != no_column && 2 * count(column, test) > filled(column);
  }
  [[nodiscard]] bool is_blank(std::size_t column) const {
    return std::ranges::all_of(sample_, [&](const Row& row) { return row.word(column).empty(); });
  }

  /// Whether the first rows hold some value twice.
  [[nodiscard]] bool recurs(std::size_t column) const {
    IdTable<std::string> values;
    const std::size_t cells =
        count(column, [&](std::string_view cell) { return values.intern(cell) != no_index; });
    return values.size() < cells;
  }
  /// Whether each of the first rows has a value of its own.
  [[nodiscard]] bool is_unique(std::size_t column) const {
    return filled(column) == sample_.size() && !recurs(column);
  }
  /// Whether most of the first rows have no value.
  [[nodiscard]] bool is_sparse(std::size_t column) const {
    return 2 * filled(column) < sample_.size();
  }

  /// Ids that a spreadsheet has rounded would silently merge.
  void refuse_rounded_ids(std::size_t column) const {
    if (column == no_column) return;
    for (const Row& row : sample_) {
      if (!is_rounded(row.raw(column))) continue;
      table_->fail_at(row.line, "the ids in ", table_->quoted(column),
                      " have been rounded to the like of 1.2E+11, as a spreadsheet does; use the "
                      "file as it was exported");
    }
  }

 private:
  const Table* table_;
  std::vector<Row> sample_;
};

/// The decimal mark of a column: as its numbers show, else as `given`. Failing both it is a point,
/// but between semicolons either is usual.
inline DecimalMark settle_mark(const Table& table, std::size_t column, const MarkEvidence& evidence,
                               DecimalMark given) {
  if (evidence.shown != DecimalMark::detect) return evidence.shown;
  if (given == DecimalMark::detect && evidence.needed && table.separator() == ';') {
    table.refuse("numbers such as 1.234 or 1,234 in ", table.quoted(column),
                 " can be read in two ways; give --decimal-mark point or --decimal-mark comma");
  }
  return given;
}

}  // namespace shoprec::csv::detail
