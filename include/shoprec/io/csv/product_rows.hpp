#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/io/csv/columns.hpp>
#include <shoprec/io/csv/options.hpp>
#include <shoprec/io/csv/table.hpp>

/// A catalogue's columns by role, and its cells.
namespace shoprec::csv::detail {

struct ProductColumns {
  std::size_t id = no_column;
  Columns other_ids{};
  Columns skus{};
  std::size_t parent = no_column;
  std::size_t title = no_column;
  std::size_t is_category = no_column;
  Columns published{};
  Columns withdrawn{};
  std::size_t in_stock = no_column;
  std::size_t stock = no_column;
  std::size_t tracker = no_column;
  std::size_t oversell = no_column;
  Columns others{};  ///< What is left, which may be attributes.
};

/// Whether a column counts the rows from 0 or 1, in whatever order they now stand.
inline bool numbers_rows(const ColumnChooser& chooser, std::size_t column) {
  const std::size_t rows = chooser.sample().size();
  const auto in_range = [&](std::string_view cell) {
    return all_digits(cell) && exact_number(cell) <= static_cast<double>(rows);
  };
  return chooser.is_unique(column) && chooser.count(column, in_range) == rows;
}

/// The columns with "id" in their names, such as "id_serial", in which no value recurs.
inline Columns unique_ids(const Table& table, const ColumnChooser& chooser) {
  Columns keys;
  for (std::size_t column = 0; column < table.width(); ++column) {
    if (has_word(table.name(column), "id") && !has_role(table.key(column), Role::unused) &&
        chooser.is_unique(column))
      keys.push_back(column);
  }
  return keys;
}

inline std::size_t choose_product_id(const Table& table, const ColumnChooser& chooser) {
  const std::size_t sku = chooser.any(Role::sku);
  Columns ids = chooser.all(Role::id);
  // Beside an id, an "Item" that recurs says what sort of row it is.
  ColumnChooser::keep_best(ids, [&](std::size_t column) {
    return table.key(column) == "item" && !chooser.is_unique(column) ? 1U : 0U;
  });
  const std::size_t id = chooser.only(chooser.likeliest(ids, Role::id), "id");
  if (id == no_column || chooser.is_blank(id)) {
    if (sku != no_column) return sku;
    const Columns keys = unique_ids(table, chooser);
    if (!keys.empty()) return chooser.only(keys, "id");
    return id != no_column ? id : chooser.any(Role::name);
  }
  if (table.key(id) != "id" || !numbers_rows(chooser, id)) return id;
  if (sku != no_column && rank_of(table.key(sku), Role::sku) < rank_of("barcode", Role::sku))
    return chooser.is_unique(sku) ? sku : id;
  // In a few rows, the ids of brands or categories can be unique by chance.
  constexpr std::size_t many = 20;
  return chooser.sample().size() < many ? id : chooser.only(unique_ids(table, chooser), "id");
}

inline std::size_t choose_product_title(const Table& table, const ColumnChooser& chooser,
                                        std::size_t id) {
  constexpr std::size_t longest_title = 100;
  Columns names = chooser.all(Role::name);
  std::erase(names, id);
  if (!names.empty()) return chooser.any(names, Role::name);
  if (table.key(id) != "item" && has_role(table.key(id), Role::name)) return id;
  const std::size_t summary = chooser.any(Role::summary);
  const auto is_short = [](std::string_view cell) { return cell.size() <= longest_title; };
  return chooser.mostly(summary, is_short) ? summary : no_column;
}

inline void choose_availability(Table& table, const ColumnChooser& chooser, ProductColumns& out) {
  const auto holds_flags = [&](std::size_t column) {
    return chooser.count(column, [](std::string_view cell) { return flag_of(cell).has_value(); }) >
           0;
  };
  for (const std::size_t column : chooser.all(Role::published)) {
    if (holds_flags(column) || chooser.is_blank(column))
      out.published.push_back(table.use("published", column));
  }
  for (const std::size_t column : chooser.all(Role::withdrawn)) {
    if (holds_flags(column)) out.withdrawn.push_back(table.use("withdrawn", column));
  }
  out.in_stock = table.use("in stock", chooser.any(Role::in_stock));
  out.stock = table.use("stock", chooser.any(Role::stock));
  out.tracker = table.use("stock", chooser.any(Role::tracker));
  out.oversell = table.use("stock", chooser.any(Role::oversell));
}

inline ProductColumns choose_product_columns(Table& table, const ProductOptions& options) {
  const ColumnChooser chooser(table);
  ProductColumns out;
  out.id = options.id_column.empty() ? choose_product_id(table, chooser)
                                     : chooser.named(options.id_column, "--id-column");
  if (table.use("id", out.id) == no_column)
    table.refuse(
        "no column is named like a product's id (item, id, product_id, sku, handle); "
        "name it with --id-column");
  chooser.refuse_rounded_ids(out.id);
  out.title = options.title_column.empty() ? choose_product_title(table, chooser, out.id)
                                           : chooser.named(options.title_column, "--title-column");
  out.skus = options.sku_column.empty()
                 ? chooser.all(Role::sku)
                 : Columns{chooser.named(options.sku_column, "--sku-column")};
  out.other_ids = chooser.all(Role::id);
  for (Columns* columns : {&out.other_ids, &out.skus}) {
    std::erase_if(*columns, [&](std::size_t column) {
      return column == out.id || column == out.title || column == no_column;
    });
    for (const std::size_t column : *columns) table.use("other ids", column);
  }
  out.parent = table.use("parent", chooser.choose(Role::parent, "parent", options.parent_column));
  table.use("title", out.title);
  out.is_category = table.use("is a category", chooser.any(Role::is_category));
  if (options.available_column.empty()) {
    choose_availability(table, chooser, out);
  } else {
    out.in_stock =
        table.use("in stock", chooser.named(options.available_column, "--available-column"));
  }

  std::vector<bool> taken(table.width());
  const Columns single{out.id,       out.parent, out.title,   out.is_category,
                       out.in_stock, out.stock,  out.tracker, out.oversell};
  for (const Columns& columns : {single, out.other_ids, out.skus, out.published, out.withdrawn}) {
    for (const std::size_t column : columns) {
      if (column != no_column) taken[column] = true;
    }
  }
  for (const std::string& name : options.ignore_columns) {
    const std::size_t column = chooser.named(name, "--ignore-column");
    if (column != no_column) taken[column] = true;
  }
  for (const std::string& name : options.attribute_columns) {
    const std::size_t column = chooser.named(name, "--attribute-column");
    if (column != no_column) taken[column] = false;
  }
  for (std::size_t column = 0; column < table.width(); ++column) {
    if (!taken[column] && !table.name(column).empty()) out.others.push_back(column);
  }
  return out;
}

/// A catalogue's cells. Prose is dropped on the way in.
class ProductRows {
 public:
  /// Stands for a cell that is too long to be an id, a title or an attribute.
  static constexpr std::string_view too_long = "\xff";

  ProductRows(Table& table, const ProductColumns& columns) : cells_(table.width()) {
    for (Row row; table.next(row);) {
      if (row[columns.parent].size() > max_id_bytes) table.refuse_id(row.line);
      const auto lacks = [&](std::size_t column) { return table.id(row, column).empty(); };
      if (lacks(columns.id) && std::ranges::all_of(columns.other_ids, lacks) &&
          std::ranges::all_of(columns.skus, lacks)) {
        table.skip("no id", row.line);
      } else if (is_total(row, columns)) {
        table.skip("a row of totals", row.line);
      } else {
        for (std::size_t column = 0; column < cells_.size(); ++column) {
          const std::string_view cell = row[column];
          cells_[column].push_back(cell.size() > max_id_bytes ? too_long : cell);
        }
        lines_.push_back(row.line);
      }
    }
  }

  [[nodiscard]] std::size_t size() const { return lines_.size(); }
  [[nodiscard]] std::uint64_t line(std::size_t row) const { return lines_[row]; }
  [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const {
    return column == no_column ? std::string_view() : cells_[column][row];
  }
  /// A cell that holds a short text.
  [[nodiscard]] std::string_view word(std::size_t row, std::size_t column) const {
    const std::string_view value = cell(row, column);
    return is_nan(value) || value == too_long ? std::string_view() : value;
  }

 private:
  /// "Total" and nothing but numbers beside it. A product of that name has a title or some text.
  static bool is_total(const Row& row, const ProductColumns& columns) {
    if (!among(row[columns.id], "Total TOTAL Totals") && row[columns.id] != "Grand Total")
      return false;
    for (std::size_t column = 0; column < row.size; ++column) {
      if (column != columns.id && std::ranges::any_of(row[column], is_letter)) return false;
    }
    return true;
  }

  std::vector<TextList> cells_;
  std::vector<std::uint64_t> lines_;
};

}  // namespace shoprec::csv::detail
