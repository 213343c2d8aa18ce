#pragma once

#include <cstddef>
#include <optional>
#include <ranges>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/data/product.hpp>

namespace shoprec {

/// The type of a source's elements.
template <class Source>
using ElementOf = std::remove_cvref_t<std::ranges::range_reference_t<Source>>;

/// Has a member `item` that is a string or an integer.
template <class T>
concept HasItem = IdLike<std::decay_t<decltype(std::declval<const T&>().item)>>;

/// Has a member `session` or `user`: a string, an integer or an optional one. An empty one is none.
template <class T>
concept HasVisitor = requires(const T& t) { t.session; } || requires(const T& t) { t.user; };

/// Has a member `attributes`: a range of Attribute, or of pairs of a name and a text, a number,
/// a range of texts or a variant of those. A std::map will do.
template <class T>
concept HasAttributes = requires(const T& t) { std::ranges::begin(t.attributes); };

/// A log, read once. Elements have `item`, and `session` or `user` or both. They may also have
/// - `time`: a number in any unit or a std::chrono::time_point, or an optional one;
/// - `kind`: a Kind, or the shop's own word for it;
/// - `feedback`: one number, or a range of (name, number) pairs such as {"scroll", 12}.
template <class S>
concept EventSource =
    std::ranges::input_range<S> && HasItem<ElementOf<S>> && HasVisitor<ElementOf<S>>;

/// Baskets, oldest first and read once, each a range of ids.
template <class S>
concept SessionSource = std::ranges::input_range<S> && std::ranges::input_range<ElementOf<S>> &&
                        !Text<ElementOf<S>> && IdLike<ElementOf<ElementOf<S>>>;

/// A catalogue, read once. Elements have `item` and `attributes`, and may have the other members
/// of Product.
template <class S>
concept AttributeSource =
    std::ranges::input_range<S> && HasItem<ElementOf<S>> && HasAttributes<ElementOf<S>>;

/// Elements have `visitor`, `item` and `rating`.
template <class S>
concept RatingSource =
    std::ranges::input_range<S> && HasItem<ElementOf<S>> && requires(const ElementOf<S>& triple) {
      requires IdLike<std::decay_t<decltype(triple.visitor)>>;
      static_cast<float>(triple.rating);
    };

/// Pairs counted elsewhere: elements have `item`, `related` and `count`. A pair comes in one
/// direction only, its rows add up, and (a, a, n) says that n baskets hold a.
template <class S>
concept PairCountSource =
    std::ranges::input_range<S> && HasItem<ElementOf<S>> && requires(const ElementOf<S>& triple) {
      requires IdLike<std::decay_t<decltype(triple.related)>>;
      static_cast<double>(triple.count);
    };

namespace detail {

template <class Element>
struct ItemIdOf {
  using Type = StoredId<ElementOf<Element>>;
};
template <HasItem Element>
struct ItemIdOf<Element> {
  using Type = StoredId<decltype(std::declval<const Element&>().item)>;
};

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

}  // namespace detail

/// The id type of a source's items.
template <class Source>
using ItemId = typename detail::ItemIdOf<ElementOf<Source>>::Type;

/// A ready-made element of an EventSource, and of a visit under way.
template <class Id = std::string>
struct Event {
  std::string session{};         ///< The basket; without one, the user's whole history is.
  Id item{};                     ///< What was seen.
  std::optional<double> time{};  ///< In any unit.
  std::string kind{};            ///< Such as "view" or "purchase".
  std::string user{};            ///< The visitor, where known.
  std::vector<std::pair<std::string, double>> feedback{};  ///< Such as {"scroll", 12}.
};

// g++ 12 crashes if a host's nested list, such as {{.item = "A"}}, is the first use of the
// defaults.
static_assert(std::is_aggregate_v<decltype(Event<>{})>);
static_assert(std::is_aggregate_v<decltype(Product<>{})>);

static_assert(EventSource<std::vector<Event<>>>);
static_assert(SessionSource<std::vector<std::vector<int>>>);
static_assert(AttributeSource<std::vector<Product<>>>);

}  // namespace shoprec
