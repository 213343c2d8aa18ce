#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/io/csv/cells.hpp>

namespace shoprec::csv::detail {

/// Texts that each stand for an index.
class Lookup {
 public:
  /// A text that stands for two indices stands for none, so that the order of rows cannot matter.
  void add(std::string_view key, Index value) {
    if (key.empty()) return;
    const Index index = keys_.intern(key);
    if (index == values_.size()) values_.push_back(value);
    if (values_[index] != value) values_[index] = no_index;
  }

  [[nodiscard]] Index find(std::string_view key) const {
    const Index index = values_.empty() ? no_index : keys_.find(key);
    return index == no_index ? no_index : values_[index];
  }

 private:
  IdTable<std::string> keys_;
  std::vector<Index> values_;
};

/// Finds the product that a row of a log names.
struct ProductFinder {
  Lookup ids;
  Lookup skus;
  Lookup titles;  ///< By title_key().

  /// Ids and SKUs may both be numbers, so the kind of the log's column says which comes first.
  [[nodiscard]] Index by_id(std::string_view id, bool is_sku) const {
    const Index first = (is_sku ? skus : ids).find(id);
    return first != no_index ? first : (is_sku ? ids : skus).find(id);
  }

  /// A line item's name is the title, then " - " and the variant's options.
  [[nodiscard]] Index by_title(std::string_view title) const {
    constexpr int most_cuts = 8;
    for (int cuts = 0; cuts < most_cuts && !title.empty(); ++cuts) {
      const Index product = titles.find(title_key(title));
      if (product != no_index) return product;
      const std::size_t dash = title.rfind(" - ");
      title = title.substr(0, dash == npos ? 0 : dash);
    }
    return no_index;
  }

  /// Case and spacing aside. Punctuation counts: "C" is not "C++".
  static std::string title_key(std::string_view title) {
    std::string key = lower_case(title);
    for (std::size_t at = key.find("\xc2\xa0"); at != npos; at = key.find("\xc2\xa0", at))
      key[at] = key[at + 1] = ' ';
    std::erase_if(key, [](char c) { return c >= '\0' && c <= ' '; });
    return key;
  }
};

}  // namespace shoprec::csv::detail
