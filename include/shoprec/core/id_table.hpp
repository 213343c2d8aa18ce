#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/plain_vector.hpp>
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
    return {rows.values.data() + rows.starts[index], rows.starts[index + 1] - rows.starts[index]};
  }
  /// Appends a text.
  void push_back(std::string_view value) {
    rows.values.insert(rows.values.end(), value.begin(), value.end());
    rows.end_row();
  }
  /// Forgets the texts, and keeps the memory.
  void clear() {
    rows.starts.resize(1);
    rows.values.clear();
  }
  /// Whether both hold the same texts.
  friend bool operator==(const TextList&, const TextList&) = default;
};

namespace detail {

/// The first and last bytes of a text. With its size, they are all of a text of up to 16 bytes,
/// as most ids are, so that it is hashed and compared without a call or a loop.
[[gnu::always_inline]] inline std::pair<std::uint64_t, std::uint64_t> ends_of(
    std::string_view text) {
  const auto ends = [&](auto first) {
    auto last = first;
    std::memcpy(&first, &text.front(), sizeof first);
    std::memcpy(&last, &text[text.size() - sizeof last], sizeof last);
    return std::pair<std::uint64_t, std::uint64_t>(first, last);
  };
  if (text.size() >= 8) return ends(std::uint64_t{});
  if (text.size() >= 4) return ends(std::uint32_t{});
  if (text.size() >= 2) return ends(std::uint16_t{});
  return {text.empty() ? 0 : static_cast<unsigned char>(text[0]), 0};
}
inline constexpr std::size_t short_id_bytes = 16;

template <class View>
bool same_id(View a, View b) {
  if constexpr (Text<View>) {
    if (a.size() <= short_id_bytes) return a.size() == b.size() && ends_of(a) == ends_of(b);
  }
  return a == b;
}

}  // namespace detail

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

  /// find() for each of a few hundred ids; `found` has room for them. Each step is taken for all
  /// of them before the next, so that their waits for memory overlap.
  void find_each(const List& ids, std::span<Index> found) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = 0; at < ids.size(); ++at) {
      found[at] = hash_of(ids[at]);
      __builtin_prefetch(&slots_[found[at] & mask]);
    }
    for (Index& hash : found.first(ids.size())) {
      std::size_t at = hash & mask;
      while (slots_[at].hash != hash && slots_[at].index != no_index) at = (at + 1) & mask;
      hash = slots_[at].index;
    }
    for (std::size_t at = 0; at < ids.size(); ++at) {
      if (found[at] != no_index && !detail::same_id<View>(ids_[found[at]], ids[at]))
        found[at] = find(ids[at]);
    }
  }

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
    std::sort(order.data(), order.data() + order.size(),
              [&](Index a, Index b) { return ids_[a] < ids_[b]; });
    return order;
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Index index = no_index;
  };

  static std::uint32_t hash_of(View id) {
    if constexpr (Text<Id>) {
      if (id.size() <= detail::short_id_bytes) {
        const auto [first, last] = detail::ends_of(id);
        return static_cast<std::uint32_t>(mix(mix(first) + 31 * last + id.size()));
      }
    }
    return static_cast<std::uint32_t>(mix(std::hash<View>{}(id)));
  }

  [[nodiscard]] std::size_t position(View id, std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].index != no_index &&
           (slots_[at].hash != hash || !detail::same_id((*this)[slots_[at].index], id))) {
      at = (at + 1) & mask;
    }
    return at;
  }

  [[gnu::noinline]] void grow() {
    const detail::PlainVector<Slot> old =
        std::exchange(slots_, detail::PlainVector<Slot>(2 * slots_.size()));
    const std::size_t mask = slots_.size() - 1;
    for (const Slot& slot : old) {
      if (slot.index == no_index) continue;
      std::size_t at = slot.hash & mask;
      while (slots_[at].index != no_index) at = (at + 1) & mask;
      slots_[at] = slot;
    }
  }

  List ids_{};
  detail::PlainVector<Slot> slots_{16};
};

}  // namespace shoprec
