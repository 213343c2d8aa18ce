#include "updates.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace cli {
namespace {

using shoprec::Catalogue;
using shoprec::Index;
using shoprec::no_index;
using shoprec::Product;

/// For each of the model's attributes, whether the file speaks of it.
std::vector<bool> attributes_in(const shoprec::csv::Products& file, const Catalogue& catalogue) {
  std::vector<bool> given(catalogue.attributes.size());
  const auto mark = [&](std::string_view name) {
    const Index attribute = catalogue.find_attribute(name);
    if (attribute != no_index) given[attribute] = true;
  };
  mark(shoprec::title_words);  // They follow the title.
  for (const Product<>& product : file) {
    for (const shoprec::Attribute& attribute : product.attributes) mark(attribute.name);
  }
  return given;
}

void keep_attributes(const Catalogue& catalogue, Index item, const std::vector<bool>& given,
                     Product<>& product) {
  const auto keep = [&](Index attribute, const shoprec::AttributeValue& value) {
    if (!given[attribute])
      product.attributes.push_back({std::string(catalogue.attributes[attribute]), value});
  };
  const auto numbers = catalogue.numbers[item];
  for (const auto& [attribute, value] : numbers) keep(attribute, value);
  for (const Index feature : catalogue.features[item]) {
    const Index attribute = catalogue.attribute_of[feature];
    if (std::ranges::count(numbers, attribute, &shoprec::AttributeNumber::attribute) == 0)
      keep(attribute, std::string(catalogue.feature_values[feature]));
  }
}

}  // namespace

std::vector<Product<>> completed(const shoprec::csv::Products& file, const Recommender& shop) {
  const Catalogue& catalogue = shop.model().catalogue;
  const std::vector<bool> given = attributes_in(file, catalogue);
  const shoprec::csv::Report& report = file.report();
  const bool has_stock =
      std::ranges::any_of(std::array{"published", "withdrawn", "in stock", "stock"},
                          [&](const char* role) { return !report.column(role).empty(); });
  std::vector<Product<>> products(file.begin(), file.end());
  for (Product<>& product : products) {
    const Index item = shop.ids().find(product.item);
    if (item == no_index) continue;
    if (shop.ids()[item] != product.item) {
      if (!product.aliases.empty()) continue;  // A new id that is also an older product's SKU.
      throw shoprec::Error(report.file + ": '" + product.item + "' is a variant of the product '" +
                           std::string(shop.ids()[item]) +
                           "'; name products by their ids, as the model's catalogue did");
    }
    if (product.title.empty()) product.title = catalogue.titles[item];
    if (!has_stock) product.available = catalogue.standing[item] != shoprec::Standing::unavailable;
    keep_attributes(catalogue, item, given, product);
  }
  return products;
}

}  // namespace cli
