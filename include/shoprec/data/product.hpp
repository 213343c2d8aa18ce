#pragma once

#include <string>
#include <variant>
#include <vector>

namespace shoprec {

/// The value of an attribute: a text, a number or a list of texts.
using AttributeValue = std::variant<std::string, double, std::vector<std::string>>;

/// One named property of a product.
struct Attribute {
  std::string name{};      ///< Such as "colour".
  AttributeValue value{};  ///< An empty text or list is no value.
};

/// A ready-made element of an AttributeSource. A host's own struct needs only `item` and
/// `attributes`; the other members are used where it has them.
template <class Id = std::string>
struct Product {
  Id item{};                            ///< Its id in the log.
  std::vector<Attribute> attributes{};  ///< What it is like.
  std::string title{};                  ///< Shown in tables; its words are attributes.
  bool available = true;                ///< If not, it teaches and is not recommended.
  bool is_category = false;             ///< A category page teaches and is not recommended.
  std::vector<Id> aliases{};            ///< Ids of its variants, which count as this product.
};

}  // namespace shoprec
