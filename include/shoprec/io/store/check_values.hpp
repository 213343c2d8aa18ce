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

/// Looks for a number that is not finite, an unknown enumerator, or a member `item` that is not
/// below `items`. It looks at bits, which a host's -ffast-math leaves alone.
struct FlawFinder {
  Index items = 0;
  std::uint32_t found = 0;  // Not 0 once there was one.

  template <class T>
  void operator()(const T& value) {
    if constexpr (std::is_same_v<T, float>) {
      found |= (~std::bit_cast<std::uint32_t>(value) & 0x7f800000U) == 0;
    } else if constexpr (std::is_same_v<T, double>) {
      found |= (~std::bit_cast<std::uint64_t>(value) >> 52U & 0x7ffU) == 0;
    } else if constexpr (std::is_enum_v<T>) {
      found |= value > last_of(value);
    } else if constexpr (List<T>) {
      if constexpr (!std::is_integral_v<typename T::value_type>)
        look_at(value.data(), value.size());
    } else if constexpr (!Scalar<T>) {
      if constexpr (requires { value.item; }) found |= value.item >= items;
      if constexpr (std::is_same_v<T, Link>) {
        for (std::size_t channel = 0; channel < Link::channels; ++channel)
          (*this)(value.get(channel));
      }
      for_each_part(value, *this);
    }
  }

  template <class T>
  void look_at(const T* next, std::size_t count) {
    FlawFinder local{items};  // It stays in registers.
    if constexpr (std::is_same_v<T, float>) {
      constexpr std::size_t block = 64;  // At -O2, g++ vectorizes only a loop of a known length.
      for (; count >= block; count -= block, next += block) {
        for (std::size_t at = 0; at < block; ++at) local(next[at]);
      }
    }
    for (std::size_t at = 0; at < count; ++at) local(next[at]);
    found |= local.found;
  }
};

}  // namespace shoprec::store::detail
