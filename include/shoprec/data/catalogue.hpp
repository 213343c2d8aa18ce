#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/core/sparse_rows.hpp>

namespace shoprec {

/// Whether an item may be recommended. Every item teaches.
enum class Standing : std::uint8_t {
  offered,      ///< It may.
  unavailable,  ///< The catalogue marks it out of stock or unpublished.
  withdrawn,    ///< There is a catalogue, and it does not list the item.
  category,     ///< It is a category page.
};

/// The exact value of a numeric attribute.
struct AttributeNumber {
  Index attribute = 0;  ///< Which attribute.
  double value = 0;     ///< The number.
};

/// The attribute under which the words of a title are kept.
inline constexpr std::string_view title_words = "title word";

namespace detail {

inline std::string lower_case(std::string_view text) {
  std::string out(text);
  for (char& c : out) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return out;
}

inline std::string feature_key(std::string_view attribute, std::string_view value) {
  return lower_case(attribute) + '\x1f' + lower_case(value);
}

}  // namespace detail

/// What is known of each item apart from the log. A feature is one value of one attribute, or one
/// interval of a numeric one: a column of the Boolean matrix A of Peska and Vojtas 2014.
/// Names and values are matched whatever their case.
struct Catalogue {
  std::vector<Standing> standing{};       ///< For each item.
  TextList titles{};                      ///< For each item; may be empty texts.
  SparseRows<Index> features{};           ///< For each item, ascending: the rows of A.
  SparseRows<AttributeNumber> numbers{};  ///< For each item, its numeric attributes.

  IdTable<std::string> attributes{};  ///< The attributes' names, in lower case.
  SparseRows<double> bounds{};        ///< For each attribute, its intervals; none if it has none.

  IdTable<std::string> feature_keys{};  ///< For each feature, what find_feature() looks up.
  TextList feature_values{};            ///< For each feature, its value or interval as text.
  std::vector<Index> attribute_of{};    ///< For each feature, its attribute.

  /// The attribute with this name, or no_index.
  [[nodiscard]] Index find_attribute(std::string_view name) const {
    return attributes.find(detail::lower_case(name));
  }
  /// The feature for this value of an attribute, or no_index.
  [[nodiscard]] Index find_feature(std::string_view attribute, std::string_view value) const {
    return feature_keys.find(detail::feature_key(attribute, value));
  }
};

}  // namespace shoprec
