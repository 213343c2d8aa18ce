#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <shoprec/io/store/members.hpp>

/// How values become bytes: little-endian, with no padding.
namespace shoprec::store::detail {

static_assert(std::numeric_limits<float>::is_iec559 && std::numeric_limits<double>::is_iec559);

/// Stored as it is, in as many bytes as it has.
template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;
/// A scalar, or a struct or array of them: every one takes the same number of bytes.
template <class T>
concept Record = std::is_trivially_copyable_v<T>;
/// A vector or a string, stored as its length and its elements.
template <class T>
concept List = requires(std::remove_const_t<T>& list) { list.resize(0); };

/// Throws unless every row lies within the values, after the row before it.
inline void check_starts(const std::vector<Index>& starts, std::size_t values) {
  bool sound = !starts.empty() && starts.front() == 0 && starts.back() == values;
  for (std::size_t row = 1; row < starts.size(); ++row) sound &= starts[row - 1] <= starts[row];
  require(sound, "a table's rows do not match its entries");
}

/// Calls `take(part)` for each part of what is neither a Scalar nor a List. What is not constant
/// is being read, and is made whole afterwards. `take` is a struct where it can be: a lambda would
/// be compiled again for each type that holds a part.
template <class T, class Take>
constexpr void for_each_part(T& x, Take&& take) {
  constexpr bool reading = !std::is_const_v<T>;
  if constexpr (requires { std::tuple_size<T>::value; }) {
    for (auto& element : x) take(element);
  } else if constexpr (requires { x.starts; }) {
    take(x.starts);
    take(x.values);
    if constexpr (reading) check_starts(x.starts, x.values.size());
  } else if constexpr (Is<T, DenseRows>) {
    auto width = static_cast<std::uint32_t>(x.width);
    take(width);
    take(x.values);
    if constexpr (reading) x.width = width;
  } else if constexpr (std::is_same_v<T, const IdTable<std::string>>) {
    take(x.list());
  } else if constexpr (std::is_same_v<T, IdTable<std::string>>) {
    TextList list;
    take(list);
    x = T(std::move(list));
  } else if constexpr (std::is_same_v<T, const std::shared_ptr<const PairTables>>) {
    take(*x);
  } else if constexpr (std::is_same_v<T, std::shared_ptr<const PairTables>>) {
    PairTables tables;
    take(tables);
    x = std::make_shared<PairTables>(std::move(tables));
  } else {
    members(x, [&](auto&... parts) {
      static_assert(!has_more_members<T>(std::make_index_sequence<sizeof...(parts)>{}),
                    "members() leaves out a member of this struct");
      (take(parts), ...);
    });
  }
}

struct SizeSum {
  std::size_t size = 0;

  template <Record T>
  constexpr void operator()(const T& part) {
    if constexpr (Scalar<T>) {
      size += std::is_same_v<T, bool> ? 1 : sizeof(T);
    } else {
      for_each_part(part, *this);
    }
  }
};

/// The bytes that a record takes in a file.
template <Record T>
constexpr std::size_t stored_size(const T& record) {
  SizeSum sum;
  sum(record);
  return sum.size;
}

/// Follows a record's scalars through memory for as long as they lie as in a file.
struct LayoutWalk {
  const char* next;  // Null once they do not.

  template <Record T>
  void operator()(const T& part) {
    if constexpr (Scalar<T>) {
      const bool in_place = reinterpret_cast<const char*>(&part) == next;
      next = in_place && !std::is_same_v<T, bool> ? next + sizeof(T) : nullptr;
    } else {
      for_each_part(part, *this);
    }
  }
};

/// Whether a record's memory is what a file holds, so that a list of them can be copied whole.
template <Record T>
bool is_verbatim(const T& record) {
  const char* const start = reinterpret_cast<const char*>(&record);
  LayoutWalk walk{start};
  walk(record);
  return std::endian::native == std::endian::little && walk.next == start + sizeof(T);
}

/// Copies a scalar's bytes to or from little-endian order.
inline void copy_scalar(void* to, const void* from, std::size_t size) {
  std::memcpy(to, from, size);
  if constexpr (std::endian::native == std::endian::big)
    std::reverse(static_cast<char*>(to), static_cast<char*>(to) + size);
}

/// Writes a record at `out`, and moves that on.
template <Record T>
void encode(const T& record, char*& out) {
  if constexpr (std::is_same_v<T, bool>) {
    *out++ = record ? 1 : 0;
  } else if constexpr (Scalar<T>) {
    copy_scalar(out, &record, sizeof(T));
    out += sizeof(T);
  } else {
    for_each_part(record, [&](const auto& part) { encode(part, out); });
  }
}

struct Decoder {
  const char* in;

  template <Record T>
  void operator()(T& part) {
    if constexpr (std::is_same_v<T, bool>) {
      part = *in++ != 0;
    } else if constexpr (Scalar<T>) {
      copy_scalar(&part, in, sizeof(T));
      in += sizeof(T);
    } else {
      for_each_part(part, *this);
    }
  }
};

/// Reads a record at `in`, and moves that on.
template <Record T>
void decode(const char*& in, T& record) {
  Decoder decoder{in};
  decoder(record);
  in = decoder.in;
}

}  // namespace shoprec::store::detail
