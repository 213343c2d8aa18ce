#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/id_table.hpp>
#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/sort.hpp>
#include <shoprec/data/catalogue.hpp>
#include <shoprec/data/intervals.hpp>

namespace shoprec::detail {

/// A number as a shop would write it, without an exponent.
inline std::string plain_number(double number) {
  std::array<char, 400> digits{};
  char* const end = digits.data() + digits.size();
  return {digits.data(),
          std::to_chars(digits.data(), end, number + 0.0, std::chars_format::fixed).ptr};
}

/// The catalogue of a shop that has none: every item is offered, and nothing is known of it.
inline Catalogue blank_catalogue(std::size_t items) {
  Catalogue blank{.standing = std::vector<Standing>(items, Standing::offered)};
  for (std::vector<Index>* starts :
       {&blank.titles.rows.starts, &blank.features.starts, &blank.numbers.starts})
    starts->resize(items + 1);
  return blank;
}

/// Collects products on indices and encodes their attributes. Attributes and features are
/// numbered by name, so the order of a catalogue's rows and columns cannot matter.
class CatalogueBuilder {
 public:
  /// Begins a product. One that comes again gains attributes, as from the rows of a join.
  void add_product(Index item, std::string_view title, Standing standing) {
    products_.push_back({item, standing});
    titles_.push_back(title);
    const auto separates = [](char c) {
      return static_cast<unsigned char>(c) < 128 && (c < '0' || c > '9') && (c < 'a' || c > 'z');
    };
    const std::string words = lower_case(title);
    for (auto at = words.begin(); at != words.end();) {
      const auto end = std::find_if(at, words.end(), separates);
      if (end - at > 1) add_text(title_words, std::string_view(at, end));
      at = std::find_if_not(end, words.end(), separates);
    }
  }

  void add_text(std::string_view attribute, std::string_view value) {
    if (!value.empty())
      add_cell(products_.back().first, names_.intern(lower_case(attribute)), value);
  }

  void add_number(std::string_view attribute, double value) {
    require(std::isfinite(value), "the attribute '", attribute, "' is ", value,
            ", not a finite number");
    numbers_.push_back({products_.back().first, {names_.intern(lower_case(attribute)), value}});
  }

  [[nodiscard]] bool empty() const { return products_.empty(); }

  /// The items given, each once.
  [[nodiscard]] std::vector<Index> items() const {
    IdTable<Index> items;
    for (const auto& product : products_) items.intern(product.first);
    return items.list();
  }

  /// `old` with these products added or replaced. `renumbered` gives each item its final index.
  /// An item that is in neither is withdrawn, unless there are no products at all.
  Catalogue finish(std::span<const Index> renumbered, const Catalogue& old = {}) && {
    Catalogue out{.standing = old.standing,
                  .attributes = old.attributes,
                  .bounds = old.bounds,
                  .feature_keys = old.feature_keys,
                  .feature_values = old.feature_values,
                  .attribute_of = old.attribute_of};
    const std::size_t items = renumbered.size();
    const std::vector<Index> product_of = list_products(renumbered, old.titles, out);

    const std::vector<Index> attribute = add_attributes(out);
    for (auto& [item, number] : numbers_) {
      add_cell(item, number.attribute,
               describe(out.bounds[attribute[number.attribute]], number.value));
      number.attribute = attribute[number.attribute];
    }
    const std::vector<Index> feature = add_features(attribute, out);
    for (auto& cell : cells_) cell.second = feature[cell.second];

    const auto merged = [&]<class Value>(const SparseRows<Value>& kept, const auto& added) {
      return grouped<Value>(items, [&](const auto& emit) {
        for (std::size_t item = 0; item < kept.size(); ++item) {
          for (const Value& value :
               product_of[item] == no_index ? kept[item] : std::span<const Value>{})
            emit(item, value);
        }
        for (const auto& [item, value] : added) emit(renumbered[item], value);
      });
    };
    // Grouping by attribute first leaves each item's numbers in the order of the attributes.
    const auto by_attribute =
        grouped<std::pair<Index, AttributeNumber>>(out.attributes.size(), [&](const auto& emit) {
          for (const auto& number : numbers_) emit(number.second.attribute, number);
        });
    out.numbers = merged(old.numbers, by_attribute.values);
    SparseRows<Index> features = merged(old.features, cells_);
    for (std::size_t item = 0; item < items; ++item) {
      const std::span<Index> row = features[item];
      sort_values(row);
      out.features.push_row({row.begin(), std::unique(row.begin(), row.end())});
    }
    return out;
  }

 private:
  /// Numbers with no more values than this are codes or stars, and each value is a feature.
  static constexpr std::size_t few_values = 20;

  /// Sets each item's standing and title. Returns the product that speaks for it, or no_index.
  std::vector<Index> list_products(std::span<const Index> renumbered, const TextList& old_titles,
                                   Catalogue& out) const {
    const std::size_t items = renumbered.size();
    out.standing.resize(items, empty() ? Standing::offered : Standing::withdrawn);
    std::vector<Index> product_of(items, no_index);
    for (Index product = 0; product < products_.size(); ++product) {
      const auto [item, standing] = products_[product];
      Index& first = product_of[renumbered[item]];
      if (first == no_index || standing == Standing::offered)
        out.standing[renumbered[item]] = standing;
      if (first == no_index || titles_[first].empty()) first = product;
    }
    for (std::size_t item = 0; item < items; ++item) {
      const std::string_view kept = item < old_titles.size() ? old_titles[item] : "";
      out.titles.push_back(product_of[item] == no_index ? kept : titles_[product_of[item]]);
    }
    return product_of;
  }

  void add_cell(Index item, Index name, std::string_view value) {
    const Index key = keys_.intern(feature_key(names_[name], value));
    if (key == values_.size()) {
      values_.push_back(value);
      name_of_.push_back(name);
    }
    cells_.push_back({item, key});
  }

  static std::string describe(std::span<const double> bounds, double number) {
    if (bounds.empty()) return plain_number(number);
    const std::size_t interval = interval_of(bounds, number);
    if (interval == 0) return "up to " + plain_number(bounds.front());
    if (interval == bounds.size()) return "over " + plain_number(bounds.back());
    return plain_number(bounds[interval - 1]) + " to " + plain_number(bounds[interval]);
  }

  std::vector<Index> add_attributes(Catalogue& out) const {
    SparseRows<double> columns = grouped<double>(names_.size(), [&](const auto& emit) {
      for (const auto& [item, number] : numbers_) emit(number.attribute, number.value);
    });
    std::vector<Index> attribute(names_.size());
    for (const Index name : names_.sorted_order()) {
      attribute[name] = out.attributes.intern(names_[name]);
      if (attribute[name] < out.bounds.size()) continue;
      const std::span<double> column = columns[name];
      const std::vector<double> bounds = equally_filled_bounds({column.begin(), column.end()});
      sort_values(column);
      const auto values =
          static_cast<std::size_t>(std::unique(column.begin(), column.end()) - column.begin());
      out.bounds.push_row(values > few_values ? std::span(bounds) : std::span<const double>{});
    }
    return attribute;
  }

  std::vector<Index> add_features(std::span<const Index> attribute, Catalogue& out) const {
    std::vector<Index> feature(keys_.size());
    for (const Index key : keys_.sorted_order()) {
      feature[key] = out.feature_keys.intern(keys_[key]);
      if (feature[key] < out.attribute_of.size()) continue;
      out.attribute_of.push_back(attribute[name_of_[key]]);
      out.feature_values.push_back(values_[key]);
    }
    return feature;
  }

  PlainVector<std::pair<Index, Standing>> products_;
  TextList titles_;
  IdTable<std::string> names_;
  IdTable<std::string> keys_;
  TextList values_;
  std::vector<Index> name_of_;
  PlainVector<std::pair<Index, Index>> cells_;
  PlainVector<std::pair<Index, AttributeNumber>> numbers_;
};

}  // namespace shoprec::detail
