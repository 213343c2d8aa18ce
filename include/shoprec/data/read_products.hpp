#pragma once

#include <optional>
#include <ranges>
#include <string_view>
#include <type_traits>
#include <variant>

#include <shoprec/data/catalogue_builder.hpp>
#include <shoprec/data/item_ids.hpp>
#include <shoprec/data/sources.hpp>

/// Takes the host's own product type apart.
namespace shoprec::detail {

template <class Value>
void read_attribute(std::string_view name, const Value& value, CatalogueBuilder& builder) {
  if constexpr (Text<Value>) {
    builder.add_text(name, value);
  } else if constexpr (std::is_arithmetic_v<Value>) {
    builder.add_number(name, static_cast<double>(value));
  } else if constexpr (is_optional<Value>) {
    if (value) read_attribute(name, *value, builder);
  } else if constexpr (std::ranges::input_range<Value>) {
    for (const auto& element : value) read_attribute(name, element, builder);
  } else if constexpr (!std::is_same_v<Value, std::monostate>) {
    std::visit([&](const auto& held) { read_attribute(name, held, builder); }, value);
  }
}

template <class Product>
Standing standing_of(const Product& product) {
  if constexpr (requires { product.is_category; }) {
    if (product.is_category) return Standing::category;
  }
  if constexpr (requires { product.available; }) {
    if (!product.available) return Standing::unavailable;
  }
  return Standing::offered;
}

/// An alias that two products claim stays with the first.
template <class Id, AttributeSource Products>
CatalogueBuilder read_products(Products& products, ItemIds<Id>& items) {
  CatalogueBuilder builder;
  for (const auto& product : products) {
    const Index item = items.ids.intern(items.checked(product.item));
    std::string_view title;
    if constexpr (requires { title = product.title; }) title = product.title;
    builder.add_product(item, title, standing_of(product));
    for (const auto& [name, value] : product.attributes) read_attribute(name, value, builder);
    if constexpr (requires { product.aliases; }) {
      for (const auto& alias : product.aliases) {
        if (items.aliases.intern(items.checked(alias)) == items.aliased.size())
          items.aliased.push_back(item);
      }
    }
  }
  return builder;
}

}  // namespace shoprec::detail
