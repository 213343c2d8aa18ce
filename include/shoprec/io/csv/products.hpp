#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/data/product.hpp>
#include <shoprec/data/sources.hpp>
#include <shoprec/io/csv/attributes.hpp>
#include <shoprec/io/csv/input.hpp>
#include <shoprec/io/csv/options.hpp>
#include <shoprec/io/csv/product_finder.hpp>
#include <shoprec/io/csv/report.hpp>
#include <shoprec/io/csv/variants.hpp>

namespace shoprec::csv {

/// A catalogue, read whole: an AttributeSource of Product. Variants are gathered into their
/// product, whose aliases are their ids and SKUs.
class Products {
 public:
  /// No catalogue. `fit` and Events take it as they take none.
  Products() = default;

  /// Reads a path, "-" or a stream. Throws an Error with the file, the line and the cause.
  explicit Products(Input input, const ProductOptions& options = {}) {
    const std::vector<std::string> asked{options.id_column, options.sku_column,
                                         options.title_column};
    detail::Table table(std::move(input), asked);
    if (table.is_empty()) table.refuse("the file is empty");
    const detail::ProductColumns columns = detail::choose_product_columns(table, options);
    const detail::ProductRows rows(table, columns);
    if (rows.size() == 0) table.refuse("no row below the header has a product's id");
    const detail::Variants variants(table, columns, rows);
    products_ = variants.products(finder_);
    detail::AttributeReader(table, rows, variants.rows_of(), products_)
        .read(columns.others, options);
    report_ = std::move(table.report());
    note_unknown_stock(rows, columns.in_stock);
    const auto unavailable = std::ranges::count(products_, false, &Product<>::available);
    report_.notes.push_back(detail::counted(size(), "product"));
    if (unavailable > 0)
      report_.notes.back() +=
          detail::text(", ", unavailable, " of them out of stock or unpublished");
  }

  /// Products that the host has already, so that a log joins them by id, alias or title.
  explicit Products(std::vector<Product<>> products) : products_(std::move(products)) {
    for (Index index = 0; index < products_.size(); ++index) {
      const Product<>& product = products_[index];
      finder_.ids.add(product.item, index);
      finder_.titles.add(detail::ProductFinder::title_key(product.title), index);
      for (const std::string& alias : product.aliases) finder_.skus.add(alias, index);
    }
  }

  /// The first product.
  [[nodiscard]] auto begin() const { return products_.begin(); }
  /// Past the last product.
  [[nodiscard]] auto end() const { return products_.end(); }
  /// The number of products.
  [[nodiscard]] std::size_t size() const { return products_.size(); }
  /// One product; they stand in the order of their first rows.
  [[nodiscard]] const Product<>& operator[](std::size_t index) const { return products_[index]; }
  /// What was read.
  [[nodiscard]] const Report& report() const { return report_; }

 private:
  friend class Events;

  void note_unknown_stock(const detail::ProductRows& rows, std::size_t column) {
    std::uint64_t unknown = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::string_view word = rows.word(row, column);
      unknown += word.empty() || detail::flag_of(word).has_value() ? 0 : 1;
    }
    if (unknown == 0) return;
    report_.notes.push_back("not taken as out of stock, as their availability is no known word: " +
                            detail::counted(unknown, "row"));
  }

  std::vector<Product<>> products_;
  detail::ProductFinder finder_;
  Report report_;
};

static_assert(AttributeSource<Products>);

}  // namespace shoprec::csv
