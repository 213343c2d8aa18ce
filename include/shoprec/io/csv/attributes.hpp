#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/data/product.hpp>
#include <shoprec/io/csv/attribute_types.hpp>
#include <shoprec/io/csv/columns.hpp>
#include <shoprec/io/csv/product_finder.hpp>
#include <shoprec/io/csv/product_rows.hpp>

namespace shoprec::csv::detail {

/// Turns a catalogue's other columns into attributes. A product has the texts of all its rows,
/// and the lowest of their numbers.
class AttributeReader {
 public:
  /// Borrows its arguments.
  AttributeReader(Table& table, const ProductRows& rows, const SparseRows<Index>& rows_of,
                  std::vector<Product<>>& products)
      : table_(&table), rows_(&rows), rows_of_(&rows_of), products_(&products) {}

  void read(const Columns& columns, const ProductOptions& options) {
    Lookup by_name;
    for (const std::size_t column : columns)
      by_name.add(folded(table_->name(column)), static_cast<Index>(column));
    std::vector<std::pair<std::size_t, MarkEvidence>> numbers;
    MarkEvidence file;
    for (const std::size_t column : columns) {
      const std::string& name = table_->name(column);
      const Cells cells = cells_of(column);
      if (cells.empty()) continue;
      const bool asked = std::ranges::any_of(
          options.attribute_columns,
          [&](const std::string& other) { return folded(other) == folded(name); });
      if (!asked && is_option(column, by_name)) continue;
      if (!asked && is_unused(column, cells)) {
        table_->use("not used", column);
      } else if (const auto evidence = as_numbers(name, cells)) {
        numbers.emplace_back(column, *evidence);
        if (file.shown == DecimalMark::detect) file.shown = evidence->shown;
      } else {
        add_texts(column, cells, asked);
      }
    }
    const DecimalMark given =
        options.decimal_mark == DecimalMark::detect ? file.shown : options.decimal_mark;
    for (const auto& [column, evidence] : numbers)
      add_numbers(column, settle_mark(*table_, column, evidence, given));
  }

 private:
  [[nodiscard]] Cells cells_of(std::size_t column) const {
    Cells cells;
    for (std::size_t row = 0; row < rows_->size(); ++row) {
      if (!rows_->cell(row, column).empty()) cells.push_back(rows_->cell(row, column));
    }
    return cells;
  }

  [[nodiscard]] bool is_unused(std::size_t column, const Cells& cells) const {
    const auto is_row_type = [](std::string_view cell) {
      return among(cell.substr(0, cell.find(',')),
                   "simple variable variation grouped external configurable");
    };
    const std::string& name = table_->name(column);
    return has_role(table_->key(column), Role::unused) || has_word(name, unused_words) ||
           name.size() > longest_name || (folded(name).ends_with("unit") && !is_price(name)) ||
           (has_word(name, "type") && share_of(cells, is_row_type) == 1);
  }

  /// Reads "Option1 Value" under the name in "Option1 Name"; true for any column of such a group.
  bool is_option(std::size_t column, const Lookup& by_name) {
    const std::string name = folded(table_->name(column));
    const std::size_t end = name.find_last_of("0123456789") + 1;
    if (end == 0 || !(name.starts_with("option") || name.starts_with("attribute"))) return false;
    const Index names = by_name.find(name.substr(0, end) + "name");
    if (names == no_index) return false;
    if (!among(name.substr(end), "value values")) return true;
    table_->use("options", column);
    for (std::size_t product = 0; product < products_->size(); ++product) {
      const std::span<const Index> rows = (*rows_of_)[product];
      std::string_view shared;
      for (const Index row : rows) shared = std::max(shared, rows_->word(row, names));
      for (const Index& row : rows) {
        const std::string_view own = rows_->word(row, names);
        const std::string_view option = own.empty() ? shared : own;
        // A product without options has the option "Title".
        if (!option.empty() && option != "Title")
          add_values(product, option,
                     values_of({&row, 1}, column, name.ends_with('s') ? ',' : 0, false));
      }
    }
    return true;
  }

  [[nodiscard]] std::vector<std::string> values_of(std::span<const Index> rows, std::size_t column,
                                                   char separator, bool asked) const {
    std::vector<std::string> values;
    for (const Index row : rows) {
      for_each_value(rows_->word(row, column), separator, [&](std::string_view value) {
        if (asked || is_label(value)) values.emplace_back(value);
      });
    }
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
  }

  void add_values(std::size_t product, std::string_view name, std::vector<std::string> values) {
    if (values.empty()) return;
    Attribute& attribute =
        (*products_)[product].attributes.emplace_back(Attribute{std::string(name)});
    if (values.size() == 1) {
      attribute.value = std::move(values[0]);
    } else {
      attribute.value = std::move(values);
    }
  }

  void add_texts(std::size_t column, const Cells& cells, bool asked) {
    const char separator = list_separator(cells, has_role(table_->key(column), Role::list));
    std::vector<std::vector<std::string>> values;
    IdTable<std::string> distinct;
    std::size_t count = 0;
    for (std::size_t product = 0; product < products_->size(); ++product) {
      values.push_back(values_of((*rows_of_)[product], column, separator, asked));
      for (const std::string& value : values.back()) distinct.intern(value);
      count += values.back().size();
    }
    const auto fits = [&](std::string_view cell) {
      return is_label(cell.substr(0, cell.find(separator)));
    };
    // Among many products, texts that no two share are ids or names.
    constexpr std::size_t many = 50;
    const bool are_ids = distinct.size() == count && count >= many;
    if (!asked && (are_ids || share_of(cells, fits) < 0.5)) {
      table_->use("not used", column);
      return;
    }
    table_->use(separator == 0 ? "text attributes" : "list attributes", column);
    for (std::size_t product = 0; product < values.size(); ++product)
      add_values(product, table_->name(column), std::move(values[product]));
  }

  void add_numbers(std::size_t column, DecimalMark mark) {
    const std::string& name = table_->name(table_->use("number attributes", column));
    const bool price = is_price(name);
    std::size_t others = 0;
    for (std::size_t product = 0; product < products_->size(); ++product) {
      std::optional<double> lowest;
      for (const Index row : (*rows_of_)[product]) {
        const std::string_view cell = rows_->cell(row, column);
        if (is_not_finite(cell)) {
          table_->fail_at(rows_->line(row), "the cell in ", table_->quoted(column), " is ",
                          printable(cell),
                          ", not a finite number; leave it empty if there is no value");
        }
        const std::optional<Amount> amount = amount_in(cell, price);
        const std::optional<double> value = amount ? value_of(*amount, mark) : std::nullopt;
        if (value) lowest = std::min(*value, lowest.value_or(*value));
        if (!value && !cell.empty()) ++others;
      }
      if (lowest) (*products_)[product].attributes.push_back({name, *lowest});
    }
    if (others > 0) {
      table_->report().notes.push_back(
          text("left out of '", name, "': ", counted(others, "cell"), " without a number"));
    }
  }

  Table* table_;
  const ProductRows* rows_;
  const SparseRows<Index>* rows_of_;
  std::vector<Product<>>* products_;
};

}  // namespace shoprec::csv::detail
