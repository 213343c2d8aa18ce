#pragma once

#include <cmath>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/data/sources.hpp>
#include <shoprec/io/csv/columns.hpp>
#include <shoprec/io/csv/cursor.hpp>
#include <shoprec/io/csv/input.hpp>
#include <shoprec/io/csv/table.hpp>

namespace shoprec::csv {
namespace detail {

/// The column `item`, or one with another usual name for an id.
inline std::size_t item_column(const Table& table) {
  const ColumnChooser chooser(table);
  std::size_t column = chooser.find("item");
  if (column == no_column) column = chooser.any(Role::id);
  if (column == no_column) column = chooser.any(Role::sku);
  if (column == no_column) table.refuse("there is no column 'item'");
  return column;
}

inline std::size_t needed_column(const Table& table, const std::string& name) {
  const std::size_t column = ColumnChooser(table).find(name);
  if (column == no_column) table.refuse("there is no column '", name, '\'');
  return column;
}

inline std::string_view needed_id(const Table& table, const Row& row, std::size_t column) {
  const std::string_view id = table.id(row, column);
  if (id.empty()) table.fail_at(row.line, "the cell in ", table.quoted(column), " is empty");
  return id;
}

}  // namespace detail

/// The ids in a table's `item` column, in the file's order. It may have no rows.
inline std::vector<std::string> read_items(Input input) {
  detail::Table table(std::move(input));
  if (table.is_empty()) table.refuse("the file is empty; it needs at least the header 'item'");
  const std::size_t column = detail::item_column(table);
  std::vector<std::string> items;
  for (detail::Row row; table.next(row);) {
    if (!table.id(row, column).empty()) items.emplace_back(row[column]);
  }
  return items;
}

/// A shop's own word on one item's list.
struct Rule {
  std::string item{};     ///< Whose list.
  std::string related{};  ///< The item that is pinned or blocked there.
  bool pin = false;       ///< True for `pin`, false for `block`.
};

/// The rows of a table `item,related,rule`, in the file's order. A rule is `pin` or `block`.
inline std::vector<Rule> read_rules(Input input) {
  detail::Table table(std::move(input));
  const std::size_t item = detail::item_column(table);
  const std::size_t related = detail::needed_column(table, "related");
  const std::size_t rule = detail::needed_column(table, "rule");
  std::vector<Rule> rules;
  for (detail::Row row; table.next(row);) {
    const std::string word = folded(row[rule]);
    if (word != "pin" && word != "block")
      table.fail_at(row.line, "a rule must be 'pin' or 'block'");
    rules.push_back({std::string(detail::needed_id(table, row, item)),
                     std::string(detail::needed_id(table, row, related)), word == "pin"});
  }
  return rules;
}

/// One row of pair counts. Its text is valid until the next is read.
struct PairCount {
  std::string_view item{};     ///< One item.
  std::string_view related{};  ///< The other, or the same for the item's own count.
  double count = 0;            ///< How many baskets hold both.
};

/// Tables of `item,related,count`, streamed one after another: a PairCountSource for one pass.
/// Each part has its own header, and may be empty.
class PairCounts {
 public:
  /// Each path, or "-", is opened when its turn comes.
  explicit PairCounts(std::vector<std::string> paths) : paths_(std::move(paths)) {}
  /// One table.
  explicit PairCounts(Input input) { open(std::move(input)); }

  /// The next row, or null at the end.
  const PairCount* next() {
    detail::Row row;
    while (!table_ || !table_->next(row)) {
      if (opened_ == paths_.size()) return nullptr;
      open(paths_[opened_++]);
    }
    const std::optional<double> count = detail::number_of(row[count_], DecimalMark::detect);
    // 1.000 may be one or a thousand.
    const bool is_open = row[count_].find('.') != detail::npos && detail::is_ambiguous(row[count_]);
    if (!count || *count < 0 || *count != std::floor(*count) || is_open)
      table_->fail_at(row.line, "the count must be a whole number, 0 or more, such as 1200");
    pair_ = {detail::needed_id(*table_, row, item_), detail::needed_id(*table_, row, related_),
             *count};
    ++rows_;
    return &pair_;
  }

  /// Reads the first row not yet read.
  Cursor<PairCounts, PairCount> begin() { return Cursor<PairCounts, PairCount>(*this); }
  /// The end.
  static std::default_sentinel_t end() { return {}; }
  /// The rows read so far, over all parts.
  [[nodiscard]] std::size_t rows() const { return rows_; }

 private:
  void open(Input input) {
    const detail::Table& table = table_.emplace(std::move(input));
    if (table.is_empty()) return;
    item_ = detail::item_column(table);
    related_ = detail::needed_column(table, "related");
    count_ = detail::needed_column(table, "count");
  }

  std::vector<std::string> paths_;
  std::size_t opened_ = 0;
  std::optional<detail::Table> table_;
  std::size_t item_ = 0;
  std::size_t related_ = 0;
  std::size_t count_ = 0;
  std::size_t rows_ = 0;
  PairCount pair_;
};

static_assert(PairCountSource<PairCounts>);

}  // namespace shoprec::csv
