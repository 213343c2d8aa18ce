#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace shoprec {

/// What a visitor did, from the weakest sign of interest to the strongest.
enum class Kind : std::uint8_t {
  none,      ///< No interest: an impression, a return, a cancellation, a removal from the cart.
  category,  ///< Saw a category page.
  view,      ///< Saw the product.
  cart,      ///< Put it in the cart or on a wish list, or began to check out.
  purchase,  ///< Bought it.
};

/// The name of a kind, which kind_of() reads back.
constexpr std::string_view name_of(Kind kind) {
  constexpr std::array<std::string_view, 5> names{"none", "category", "view", "cart", "purchase"};
  return names[static_cast<std::size_t>(kind)];
}

/// A name without its case, spaces and punctuation: "Add to cart" and "add_to_cart" are one.
inline std::string folded(std::string_view name) {
  std::string out;
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z') {
      out += static_cast<char>(c - 'A' + 'a');
    } else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ||
               static_cast<unsigned char>(c) > 127) {
      out += c;
    }
  }
  return out;
}

/// The kind that a shop's own word stands for. A word that is not known is a view.
inline Kind kind_of(std::string_view name) {
  using enum Kind;
  // The first part that the name holds decides, so "remove_from_cart" is not a cart event.
  static constexpr auto parts = std::to_array<std::pair<std::string_view, Kind>>({
      {"remov", none},
      {"delet", none},
      {"return", none},
      {"refund", none},
      {"cancel", none},
      {"failed", none},
      {"impression", none},
      {"viewitemlist", none},
      {"viewpromotion", none},
      {"listview", none},
      {"viewlist", none},
      {"viewsearchresults", none},
      {"unfav", none},
      {"dislike", none},
      {"none", none},
      {"categor", category},
      {"completed", purchase},
      {"checkout", cart},
      {"cart", cart},
      {"basket", cart},
      {"tobag", cart},
      {"wish", cart},
      {"fav", cart},
      {"paymentinfo", cart},
      {"shippinginfo", cart},
      {"purchas", purchase},
      {"order", purchase},
      {"transaction", purchase},
      {"buy", purchase},
      {"bought", purchase},
      {"payment", purchase},
      {"sale", purchase},
      {"conversion", purchase},
  });
  const std::string plain = folded(name);
  for (const auto& [part, kind] : parts) {
    if (plain.find(part) != std::string::npos) return kind;
  }
  return view;
}

}  // namespace shoprec
