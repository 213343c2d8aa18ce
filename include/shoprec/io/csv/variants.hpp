#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/data/product.hpp>
#include <shoprec/io/csv/product_finder.hpp>
#include <shoprec/io/csv/product_rows.hpp>

namespace shoprec::csv::detail {

/// Gathers a catalogue's rows into products. Variants repeat their product's id or name a parent.
class Variants {
 public:
  /// Borrows its arguments.
  Variants(const Table& table, const ProductColumns& columns, const ProductRows& rows)
      : columns_(&columns), rows_(&rows), id_is_sku_(has_role(table.key(columns.id), Role::sku)) {
    const bool parent_is_sku =
        columns.parent != no_column && among(table.key(columns.parent), "parent parentsku");
    ProductFinder heads;
    for (Index row = 0; columns.parent != no_column && row < rows.size(); ++row) {
      if (parent_of(row).empty()) enter(heads, row, row);
    }
    std::vector<Index> product_of;
    for (Index row = 0; row < rows.size(); ++row) {
      std::string_view id = parent_of(row);
      const bool by_id = id.starts_with("id:") && id.size() > 3;
      if (by_id) id.remove_prefix(3);
      const Index head = id.empty() ? row : heads.by_id(id, parent_is_sku && !by_id);
      product_of.push_back(ids_.intern(head == no_index ? id : id_of(head)));
    }
    rows_of_ = grouped<Index>(ids_.size(), [&](const auto& emit) {
      for (Index row = 0; row < product_of.size(); ++row) emit(product_of[row], row);
    });
  }

  /// For each product, its rows.
  [[nodiscard]] const SparseRows<Index>& rows_of() const { return rows_of_; }

  /// The products without their attributes. Enters their ids and titles in `finder`.
  [[nodiscard]] std::vector<Product<>> products(ProductFinder& finder) const {
    for (Index product = 0; product < ids_.size(); ++product) {
      finder.ids.add(ids_[product], product);
      for (const Index row : rows_of_[product]) {
        enter(finder, row, product);
        finder.titles.add(ProductFinder::title_key(rows_->word(row, columns_->title)), product);
      }
    }
    std::vector<Product<>> out;
    for (Index product = 0; product < ids_.size(); ++product) {
      const std::span<const Index> rows = rows_of_[product];
      const auto is_category = [&](Index row) { return flag(row, columns_->is_category) == true; };
      out.push_back({.item = std::string(ids_[product]),
                     .title = std::string(title_of(rows)),
                     .available = is_available(rows),
                     .is_category = std::ranges::any_of(rows, is_category),
                     .aliases = aliases_of(product, finder)});
    }
    return out;
  }

 private:
  [[nodiscard]] std::string_view id_of(Index row) const {
    std::string_view first;
    for_each_id(row,
                [&](std::string_view id, bool /*is_sku*/) { first = first.empty() ? id : first; });
    return first;
  }

  [[nodiscard]] std::string_view parent_of(Index row) const {
    const std::string_view parent = rows_->word(row, columns_->parent);
    return among(parent, "0 0.0 -1 -1.0") ? std::string_view() : parent;
  }

  /// Calls `take(id, is_sku)` for each id in a row.
  template <class Take>
  void for_each_id(Index row, const Take& take) const {
    take(rows_->word(row, columns_->id), id_is_sku_);
    for (const std::size_t column : columns_->other_ids) take(rows_->word(row, column), false);
    for (const std::size_t column : columns_->skus) take(rows_->word(row, column), true);
  }

  void enter(ProductFinder& finder, Index row, Index value) const {
    for_each_id(row, [&](std::string_view id, bool is_sku) {
      // A row number that is also some product's own id stands for that product.
      const Index owner = ids_.find(id);
      if (is_sku || owner == no_index || owner == value)
        (is_sku ? finder.skus : finder.ids).add(id, value);
    });
  }

  [[nodiscard]] std::vector<std::string> aliases_of(Index product,
                                                    const ProductFinder& finder) const {
    IdTable<std::string> seen;
    std::vector<std::string> aliases;
    for (const Index row : rows_of_[product]) {
      for_each_id(row, [&](std::string_view id, bool /*is_sku*/) {
        if (ids_.find(id) == no_index && finder.by_id(id, true) == product &&
            seen.intern(id) == aliases.size())
          aliases.emplace_back(id);
      });
    }
    return aliases;
  }

  /// The product's own row has it; among variants, the shortest has least of a size or a colour.
  [[nodiscard]] std::string_view title_of(std::span<const Index> rows) const {
    const auto order = [&](Index row) {
      const std::string_view title = rows_->word(row, columns_->title);
      return std::tuple(title.empty(), !parent_of(row).empty(), title.size(), title);
    };
    return rows_->word(*std::ranges::min_element(rows, {}, order), columns_->title);
  }

  [[nodiscard]] std::optional<bool> flag(Index row, std::size_t column) const {
    const std::string_view cell = rows_->word(row, column);
    return cell.empty() ? std::nullopt : flag_of(cell);
  }

  [[nodiscard]] std::optional<bool> is_published(Index row) const {
    std::optional<bool> published;
    for (const std::size_t column : columns_->published) {
      if (const auto said = flag(row, column)) published = *said && published.value_or(true);
    }
    const auto is_set = [&](std::size_t column) { return flag(row, column) == true; };
    return std::ranges::any_of(columns_->withdrawn, is_set) ? false : published;
  }

  /// Nothing for a row that says nothing of stock, such as one that only adds an image.
  [[nodiscard]] std::optional<bool> is_in_stock(Index row) const {
    if (const auto said = flag(row, columns_->in_stock)) return said;
    const auto blank = [&](std::size_t column) { return rows_->word(row, column).empty(); };
    if (blank(columns_->stock)) {
      const bool is_variant = !blank(columns_->oversell) || !blank(columns_->tracker) ||
                              !std::ranges::all_of(columns_->skus, blank) ||
                              !parent_of(row).empty();
      return is_variant ? std::optional(true) : std::nullopt;
    }
    const bool tracked = columns_->tracker == no_column ||
                         (!blank(columns_->tracker) && flag(row, columns_->tracker) != false);
    return !tracked || flag(row, columns_->oversell) == true || flag(row, columns_->stock) != false;
  }

  /// Published, with some variant in stock. A parent's own stock counts only without variants.
  [[nodiscard]] bool is_available(std::span<const Index> rows) const {
    std::optional<bool> published;
    std::optional<bool> own_stock;
    std::optional<bool> variant_stock;
    const auto add = [](std::optional<bool>& any, std::optional<bool> one) {
      if (one) any = *one || any.value_or(false);
    };
    for (const Index row : rows) {
      if (parent_of(row).empty()) {
        add(published, is_published(row));
        add(own_stock, is_in_stock(row));
      } else {
        add(variant_stock, is_published(row) == false ? false : is_in_stock(row));
      }
    }
    return published.value_or(true) && variant_stock.value_or(own_stock.value_or(true));
  }

  const ProductColumns* columns_;
  const ProductRows* rows_;
  bool id_is_sku_;
  IdTable<std::string> ids_;
  SparseRows<Index> rows_of_;
};

}  // namespace shoprec::csv::detail
