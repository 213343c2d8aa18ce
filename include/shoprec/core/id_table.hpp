#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/random.hpp>
#include <shoprec/core/sparse_rows.hpp>

namespace shoprec {

/// Anything that reads as a string.
template <class T>
concept Text = std::convertible_to<const T&, std::string_view>;

/// What a host may use as an id: a string or an integer.
template <class T>
concept IdLike = Text<T> || (std::integral<T> && !std::same_as<T, bool>);

/// The type in which an id is kept and answered: std::string, or the host's integer type.
template <class T>
using StoredId = std::conditional_t<Text<std::decay_t<T>>, std::string, std::decay_t<T>>;

/// The type in which an id is looked up: std::string_view, or the host's integer type.
template <class Id>
using IdView = std::conditional_t<Text<Id>, std::string_view, Id>;

/// Many short texts in one allocation.
struct TextList {
  SparseRows<char> rows{};  ///< The bytes of each text.

  /// The number of texts.
  [[nodiscard]] std::size_t size() const { return rows.size(); }
  /// One text, valid until the list changes.
  [[nodiscard]] std::string_view operator[](std::size_t index) const {
    return {rows[index].data(), rows[index].size()};
  }
  /// Appends a text.
  void push_back(std::string_view value) { rows.push_row(value); }
  /// Whether both hold the same texts.
  friend bool operator==(const TextList&, const TextList&) = default;
};

/// Numbers ids from 0, in the order in which they are first added.
template <IdLike Id>
class IdTable {
 public:
  using View = IdView<Id>;                                               ///< An id, borrowed.
  using List = std::conditional_t<Text<Id>, TextList, std::vector<Id>>;  ///< Ids by index.

  IdTable() = default;

  /// Numbers the ids of a list as they stand. Throws if one stands twice.
  explicit IdTable(List ids) : ids_(std::move(ids)), slots_(std::bit_ceil(2 * size() + 16)) {
    for (Index index = 0; index < size(); ++index) {
      const std::uint32_t hash = hash_of(ids_[index]);
      Slot& slot = slots_[position(ids_[index], hash)];
      detail::require(slot.index == no_index, "an id is listed twice");
      slot = {hash, index};
    }
  }

  /// The number of ids.
  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  /// The id with this index, valid until the table changes.
  [[nodiscard]] View operator[](Index index) const { return ids_[index]; }
  /// All ids, by index.
  [[nodiscard]] const List& list() const { return ids_; }

  /// The index of an id, or no_index.
  [[nodiscard]] Index find(View id) const { return slots_[position(id, hash_of(id))].index; }

  /// The index of an id, which is added if it is new.
  Index intern(View id) {
    const std::uint32_t hash = hash_of(id);
    Slot& slot = slots_[position(id, hash)];
    if (slot.index != no_index) return slot.index;
    const auto index = static_cast<Index>(size());
    ids_.push_back(id);
    slot = {hash, index};
    if (2 * size() > slots_.size()) grow();
    return index;
  }

  /// The indices in ascending order of their ids.
  [[nodiscard]] std::vector<Index> sorted_order() const {
    std::vector<Index> order = all_indices(size());
    std::sort(order.begin(), order.end(), [&](Index a, Index b) { return ids_[a] < ids_[b]; });
    return order;
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Index index = no_index;
  };

  static std::uint32_t hash_of(View id) {
    return static_cast<std::uint32_t>(mix(std::hash<View>{}(id)));
  }

  [[nodiscard]] std::size_t position(View id, std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].index != no_index &&
           (slots_[at].hash != hash || ids_[slots_[at].index] != id)) {
      at = (at + 1) & mask;
    }
    return at;
  }

  void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    const std::size_t mask = slots_.size() - 1;
    for (const Slot& slot : old) {
      if (slot.index == no_index) continue;
      std::size_t at = slot.hash & mask;
      while (slots_[at].index != no_index) at = (at + 1) & mask;
      slots_[at] = slot;
    }
  }

  List ids_{};
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace shoprec
