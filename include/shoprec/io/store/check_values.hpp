#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <shoprec/io/store/encoding.hpp>

/// Checks each value by itself. These loops see every byte of a model, so they do not branch.
namespace shoprec::store::detail {

constexpr Method last_of(Method /*type*/) { return Method::paper; }
constexpr Basis last_of(Basis /*type*/) { return Basis::outlier; }
constexpr Standing last_of(Standing /*type*/) { return Standing::category; }
constexpr OutlierRuleKind last_of(OutlierRuleKind /*type*/) { return OutlierRuleKind::mixed; }

/// Not 0 if the value holds a number that is not finite, an unknown enumerator, or a member `item`
/// that is not below `items`. It looks at bits, which a host's -ffast-math leaves alone.
template <class T>
std::uint32_t flaws(const T& value, Index items) {
  std::uint32_t found = 0;
  if constexpr (std::is_same_v<T, float>) {
    found = (~std::bit_cast<std::uint32_t>(value) & 0x7f800000U) == 0;
  } else if constexpr (std::is_same_v<T, double>) {
    found = (~std::bit_cast<std::uint64_t>(value) >> 52U & 0x7ffU) == 0;
  } else if constexpr (std::is_enum_v<T>) {
    found = value > last_of(value);
  } else if constexpr (List<T>) {
    // At -O2, g++ vectorizes only a loop of a known length.
    constexpr std::size_t block = std::is_same_v<typename T::value_type, float> ? 64 : 1;
    const auto* next = value.data();
    for (std::size_t left = value.size() / block; left > 0; --left, next += block) {
      for (std::size_t at = 0; at < block; ++at) found |= flaws(next[at], items);
    }
    for (std::size_t at = 0; at < value.size() % block; ++at) found |= flaws(next[at], items);
  } else if constexpr (!Scalar<T>) {
    if constexpr (requires { value.item; }) found = value.item >= items;
    if constexpr (std::is_same_v<T, Link>) {
      for (std::size_t channel = 0; channel < Link::channels; ++channel)
        found |= flaws(value.get(channel), items);
    }
    for_each_part(value, [&](const auto& part) { found |= flaws(part, items); });
  }
  return found;
}

}  // namespace shoprec::store::detail
