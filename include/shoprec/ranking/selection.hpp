#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/data/catalogue.hpp>

namespace shoprec {

/// Passes the items that have a value of an attribute, whatever its case.
struct AttributeFilter {
  std::string name{};                 ///< The attribute.
  std::vector<std::string> any_of{};  ///< If given, the item has one of these values.
  std::optional<double> at_least{};   ///< If given, the item's number is no less.
  std::optional<double> at_most{};    ///< If given, the item's number is no more.
};

/// Keeps a list varied: at most `most` items for one value of an attribute.
struct AttributeCap {
  std::string name{};    ///< The attribute, such as "brand".
  std::size_t most = 1;  ///< At least 1. Pinned items count, but are never dropped.
};

namespace detail {

/// The shop's filters and rules, on indices.
struct Selection {
  struct Pair {
    Index related;
    Index order;  // Pins come in the order given.
  };
  struct Cap {
    Index attribute;
    std::size_t most;
  };

  std::vector<bool> barred{};  // For each item; empty if none is.
  std::optional<std::vector<Index>>
      allowed{};              // Where a list or an attribute decides, all that pass.
  SparseRows<Pair> pins{};    // For each item; no rows if there are none.
  SparseRows<Pair> blocks{};  // Likewise.
  PlainVector<Cap> caps{};
};

inline Index known_attribute(const Catalogue& catalogue, std::string_view name) {
  const Index attribute = catalogue.find_attribute(name);
  if (attribute != no_index) return attribute;
  std::string known;
  for (Index other = 0; other < catalogue.attributes.size(); ++other) {
    known += text(other == 0 ? "; it has " : ", ", catalogue.attributes[other]);
  }
  fail("the model has no attribute '", name, "'", known);
}

/// An AttributeFilter on indices.
class AttributeTest {
 public:
  AttributeTest(const Catalogue& catalogue, const AttributeFilter& filter)
      : catalogue_(&catalogue),
        attribute_(known_attribute(catalogue, filter.name)),
        by_value_(!filter.any_of.empty()),
        by_range_(filter.at_least || filter.at_most),
        least_(filter.at_least.value_or(-std::numeric_limits<double>::infinity())),
        most_(filter.at_most.value_or(std::numeric_limits<double>::infinity())),
        features_(catalogue.attribute_of.size()) {
    require(by_value_ || by_range_, "the filter on '", filter.name,
            "' names no value and no bound");
    require(least_ <= most_, "no number is at least ", least_, " and at most ", most_,
            ", as the filter on '", filter.name, "' asks");
    for (const std::string& value : filter.any_of) {
      const Index feature = catalogue.find_feature(filter.name, value);
      if (feature != no_index) features_[feature] = true;
      double number = 0;
      const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
      if (error == std::errc{} && end == value.data() + value.size()) numbers_.push_back(number);
    }
  }

  bool operator()(Index item) const {
    bool has_value = !by_value_;
    bool in_range = !by_range_;
    for (const Index feature : catalogue_->features[item])
      has_value = has_value || features_[feature];
    for (const auto& [attribute, number] : catalogue_->numbers[item]) {
      if (attribute != attribute_) continue;
      has_value =
          has_value || std::find(numbers_.begin(), numbers_.end(), number) != numbers_.end();
      in_range = in_range || (number >= least_ && number <= most_);
    }
    return has_value && in_range;
  }

 private:
  const Catalogue* catalogue_;
  Index attribute_;
  bool by_value_;
  bool by_range_;
  double least_;
  double most_;
  std::vector<bool> features_;
  std::vector<double> numbers_;
};

}  // namespace detail
}  // namespace shoprec
