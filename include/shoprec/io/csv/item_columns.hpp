#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/core/random.hpp>
#include <shoprec/data/product.hpp>
#include <shoprec/io/csv/columns.hpp>
#include <shoprec/io/csv/product_finder.hpp>
#include <shoprec/io/csv/table.hpp>

namespace shoprec::csv::detail {

/// The catalogue that a log joins; there may be none.
struct Join {
  std::span<const Product<>> products{};
  const ProductFinder* finder = nullptr;
};

/// The item of each row of a log: its product's id, else its SKU, else its title.
class ItemColumns {
 public:
  ItemColumns() = default;

  ItemColumns(Table& table, const ColumnChooser& chooser, const std::string& asked, Join join)
      : join_(join) {
    if (asked.empty()) {
      choose(chooser);
    } else {
      const std::size_t column = chooser.named(asked, "--item-column");
      (column != no_column && has_role(table.key(column), Role::sku) ? sku_ : id_) = column;
    }
    if (id_ == no_column && sku_ == no_column) id_ = title_;
    if (id_ == no_column && sku_ == no_column) {
      table.refuse(
          "no column is named like an item (item, product_id, sku); name it with --item-column",
          table.has_header()
              ? ""
              : ". If there is no header, add one, or give --baskets if each line is a basket");
    }
    // Without a catalogue a title cannot be told from a new item, and only SKUs are optional.
    if (title_ == id_ || (join_.products.empty() && id_ != no_column)) title_ = no_column;
    for (const std::size_t column : {id_, sku_})
      chooser.refuse_rounded_ids(table.use("item", column));
    table.use("item's title", title_);
  }

  /// Empty if the row names none.
  std::string_view read(const Table& table, const Row& row) {
    const std::string_view id = table.id(row, id_);
    if (join_.products.empty() && !id.empty()) return id;
    const std::string_view sku = table.id(row, sku_);
    const std::string_view title = row.word(title_).substr(0, max_id_bytes + 1);
    if (!join_.products.empty()) {
      const Index product = find(id, sku, title);
      if (product != no_index) return join_.products[product].item;
    }
    if (!id.empty() || !sku.empty()) return id.empty() ? sku : id;
    if (id_ != no_column) return {};
    const std::string_view name = table.id(row, title_);
    return join_.products.empty() || name.empty() ? name : unlisted(name);
  }

  /// The rows that found their product by its title.
  [[nodiscard]] std::uint64_t by_title() const { return by_title_; }

 private:
  /// A line with no SKU that the catalogue lacks was often typed in, as "Repair for Ann Lee". It is
  /// never recommended, so its text need not reach the model.
  std::string_view unlisted(std::string_view title) {
    std::uint64_t hash = 0;
    for (const char c : title) hash = mix(hash + static_cast<unsigned char>(c));
    return unlisted_ = text("unlisted-", hash >> 32U);
  }

  Index find(std::string_view id, std::string_view sku, std::string_view title) {
    const ProductFinder& finder = *join_.finder;
    Index product = sku.empty() ? no_index : finder.skus.find(sku);
    if (product == no_index && !id.empty()) product = finder.by_id(id, false);
    if (product == no_index && !sku.empty()) product = finder.ids.find(sku);
    if (product != no_index) return product;
    // A column of ids that are all digits holds no titles, whatever a product may be called.
    product = finder.by_title(title_ != no_column || all_digits(id) ? title : id);
    by_title_ += product == no_index ? 0 : 1;
    return product;
  }

  void choose(const ColumnChooser& chooser) {
    Columns ids = chooser.all(Role::item);
    const Columns skus = chooser.all(Role::sku);
    const Columns titles = chooser.all(Role::title);
    if (ids.size() + skus.size() > 1) drop_line_ids(chooser, ids, skus);
    sku_ = settle(chooser, skus, Role::sku);
    id_ = settle(chooser, ids, Role::item);
    title_ = chooser.any(titles, Role::title);
    // Beside a title, a plain "item" is the id.
    const std::size_t plain = chooser.find("item");
    if (id_ == no_column && sku_ == no_column && plain != no_column && plain != title_) id_ = plain;
    if (id_ != no_column && chooser.is_blank(id_) && (sku_ != no_column || title_ != no_column))
      id_ = no_column;
    // A tie does harm once the title is the item.
    if (id_ == no_column && sku_ == no_column) title_ = settle(chooser, titles, Role::title);
  }

  /// Numbers that never recur, beside ids that do, number the lines.
  static void drop_line_ids(const ColumnChooser& chooser, Columns& ids, const Columns& skus) {
    const auto recurs = [&](std::size_t column) { return chooser.recurs(column); };
    if (std::ranges::none_of(ids, recurs) && std::ranges::none_of(skus, recurs)) return;
    std::erase_if(ids, [&](std::size_t column) {
      return !recurs(column) && chooser.mostly(column, all_digits);
    });
  }

  /// Between equal names, the column that the catalogue knows better.
  [[nodiscard]] std::size_t settle(const ColumnChooser& chooser, const Columns& all,
                                   Role role) const {
    Columns columns = chooser.likeliest(all, role);
    if (!join_.products.empty()) {
      const auto known = [&](std::string_view id) {
        return join_.finder->by_id(id, false) != no_index;
      };
      ColumnChooser::keep_best(columns, [&](std::size_t column) {
        return chooser.sample().size() - chooser.count(column, known);
      });
    }
    return chooser.only(columns, "item");
  }

  Join join_;
  std::size_t id_ = no_column;
  std::size_t sku_ = no_column;
  std::size_t title_ = no_column;
  std::uint64_t by_title_ = 0;
  std::string unlisted_;
};

}  // namespace shoprec::csv::detail
