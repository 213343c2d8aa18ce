#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

/// The most floats that one instruction handles: 16, 8 or 4. Define it as 4, for the whole
/// program, to get the portable code on every processor.
#ifndef SHOPREC_MAX_LANES
#define SHOPREC_MAX_LANES 16
#endif

/// Marks what runs inside with_widest_pack(): it takes on the instructions of its caller.
#define SHOPREC_KERNEL __attribute__((always_inline))

/// Most hosts build without -march, and a target attribute does not widen Eigen's vectors. So the
/// hot loops are written once over Pack, compiled for each width, and picked at run time.
namespace shoprec::detail {

/// Rows of dense matrices are padded to a multiple of this.
inline constexpr std::size_t widest_lanes = 16;

constexpr std::size_t padded(std::size_t count) {
  return (count + widest_lanes - 1) / widest_lanes * widest_lanes;
}

template <class Element, std::size_t Lanes>
struct VectorOf {
  // NOLINTNEXTLINE(modernize-use-using): g++ drops the attribute from a dependent alias.
  typedef Element Type __attribute__((vector_size(sizeof(Element) * Lanes)));
};

template <std::size_t Lanes>
struct Pack {
  using Floats = typename VectorOf<float, Lanes>::Type;
  using Ints = typename VectorOf<std::int32_t, Lanes>::Type;
  static constexpr std::size_t lanes = Lanes;

  Floats v;

  SHOPREC_KERNEL static Pack all(float value) { return {value - Floats{}}; }
  SHOPREC_KERNEL static Pack load(const void* from) {
    Pack pack;
    std::memcpy(&pack.v, from, sizeof(Floats));
    return pack;
  }
  /// Floats of which only the upper 16 bits were stored.
  SHOPREC_KERNEL static Pack load_upper_halves(const std::uint16_t* from) {
    typename VectorOf<std::uint16_t, Lanes>::Type halves;
    std::memcpy(&halves, from, sizeof(halves));
    return {(Floats)(__builtin_convertvector(halves, Ints) << 16)};
  }
  SHOPREC_KERNEL void store(float* to) const { std::memcpy(to, &v, sizeof(Floats)); }

  SHOPREC_KERNEL Pack operator+(const Pack& b) const { return {v + b.v}; }
  SHOPREC_KERNEL Pack operator-(const Pack& b) const { return {v - b.v}; }
  SHOPREC_KERNEL Pack operator*(const Pack& b) const { return {v * b.v}; }
  SHOPREC_KERNEL Pack operator*(float b) const { return {v * b}; }
  SHOPREC_KERNEL void add_product(const Pack& a, float b) { v = a.v * b + v; }
  SHOPREC_KERNEL void add_product(const Pack& a, const Pack& b) { v = a.v * b.v + v; }

  // Lanes are chosen by sign bits: g++ fixes the form of a comparison before it knows the target.

  /// This, in the lanes where `sign` is not negative, and 0 in the others.
  [[nodiscard]] SHOPREC_KERNEL Pack unless_negative(const Pack& sign) const {
    return {(Floats)((Ints)v & ~((Ints)sign.v >> 31))};
  }
  /// `value` in the lanes that, read as indices below 2^31, equal `index`, and 0 in the others.
  [[nodiscard]] SHOPREC_KERNEL Pack where_index_is(std::uint32_t index, float value) const {
    const Ints equal = (((Ints)v ^ static_cast<std::int32_t>(index)) - 1) >> 31;
    return {(Floats)(equal & (Ints)all(value).v)};
  }
  [[nodiscard]] SHOPREC_KERNEL Pack at_least(const Pack& least) const {
    return (*this - least).unless_negative(*this - least) + least;
  }

  /// e^x to five digits, with x held between -60 and 60.
  [[nodiscard]] SHOPREC_KERNEL Pack exp() const {
    const Floats power =
        86.0F - (all(86) - (*this * 1.44269504F).at_least(all(-86))).at_least(all(0)).v;
    const Floats rounded =
        power + 12582912.0F;  // 1.5 * 2^23 leaves the nearest integer in the low bits.
    const Ints whole = (Ints)rounded - 0x4b400000;
    const Floats x = power - __builtin_convertvector(whole, Floats);
    const Floats rest =
        1.0F + x * (0.69314718F +
                    x * (0.24022107F + x * (0.05550327F + x * (0.00967603F + x * 0.00134004F))));
    return {(Floats)((Ints)rest + whole * (1 << 23))};
  }

  /// 1 / sqrt(x) to two digits, for positive x: a guess from the exponent and a step of Newton's.
  [[nodiscard]] SHOPREC_KERNEL Pack inverse_root() const {
    const auto guess = (Floats)(0x5f3759df - ((Ints)v >> 1));
    return {guess * (1.5F - 0.5F * v * guess * guess)};
  }

  /// About log2(1 + |x|) with the sign of x: exact at powers of two, and straight between them.
  [[nodiscard]] SHOPREC_KERNEL Pack compressed() const {
    const Ints magnitude = (Ints)v & 0x7fffffff;
    const Ints bits = (Ints)((Floats)magnitude + 1.0F) - 0x3f800000;
    return {
        (Floats)((Ints)(__builtin_convertvector(bits, Floats) * 0x1p-23F) | ((Ints)v ^ magnitude))};
  }

  [[nodiscard]] SHOPREC_KERNEL float sum() const {
    if constexpr (Lanes == 4) {
      return (v[0] + v[2]) + (v[1] + v[3]);
    } else if constexpr (Lanes == 8) {
      return Pack<4>{__builtin_shufflevector(v, v, 0, 1, 2, 3) +
                     __builtin_shufflevector(v, v, 4, 5, 6, 7)}
          .sum();
    } else {
      return Pack<8>{__builtin_shufflevector(v, v, 0, 1, 2, 3, 4, 5, 6, 7) +
                     __builtin_shufflevector(v, v, 8, 9, 10, 11, 12, 13, 14, 15)}
          .sum();
    }
  }

  /// The dot product of two padded rows.
  SHOPREC_KERNEL static float dot(const float* a, const float* b, std::size_t count) {
    Pack total{};
    for (std::size_t at = 0; at < count; at += Lanes) total.add_product(load(a + at), load(b + at));
    return total.sum();
  }
  /// to = keep * to + scale * from, for padded rows.
  SHOPREC_KERNEL static void blend(float* to, float keep, const float* from, float scale,
                                   std::size_t count) {
    for (std::size_t at = 0; at < count; at += Lanes) {
      Pack total = load(to + at) * keep;
      total.add_product(load(from + at), scale);
      total.store(to + at);
    }
  }
  /// to = scale * from, for padded rows.
  SHOPREC_KERNEL static void assign(float* to, const float* from, float scale, std::size_t count) {
    for (std::size_t at = 0; at < count; at += Lanes) (load(from + at) * scale).store(to + at);
  }
};

#if defined(__x86_64__) && SHOPREC_MAX_LANES > 4
template <class Kernel>
[[gnu::target("avx512f,avx2,fma")]] void run_avx512(const Kernel& kernel) {
  kernel.template operator()<Pack<16>>();
}
template <class Kernel>
[[gnu::target("avx2,fma")]] void run_avx2(const Kernel& kernel) {
  kernel.template operator()<Pack<8>>();
}
#endif

/// Runs `[&]<class P>() SHOPREC_KERNEL {...}` with the widest Pack that the processor has.
template <class Kernel>
void with_widest_pack(const Kernel& kernel) {
#if defined(__x86_64__) && SHOPREC_MAX_LANES > 4
  if (SHOPREC_MAX_LANES >= 16 && __builtin_cpu_supports("avx512f")) return run_avx512(kernel);
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return run_avx2(kernel);
#endif
  kernel.template operator()<Pack<4>>();
}

}  // namespace shoprec::detail
