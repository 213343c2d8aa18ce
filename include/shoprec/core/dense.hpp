#pragma once

#include <cstddef>
#include <new>
#include <vector>

#include <shoprec/core/simd.hpp>

namespace shoprec {

namespace detail {

/// Puts rows on cache lines, the same way whatever flags the host is built with.
template <class T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::align_val_t line{64};

  LineAllocator() = default;
  template <class Other>
  explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}
  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), line));
  }
  void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, line); }
  friend bool operator==(const LineAllocator&, const LineAllocator&) = default;
};

}  // namespace detail

/// A matrix of floats, row after row. Rows are padded with zeros to a multiple of 16.
struct DenseRows {
  std::size_t width = 0;                                      ///< Floats in a row, with padding.
  std::vector<float, detail::LineAllocator<float>> values{};  ///< The rows, end to end.

  /// A matrix of zeros.
  [[gnu::noinline]] static DenseRows zeros(std::size_t rows, std::size_t columns) {
    DenseRows matrix{.width = detail::padded(columns)};
    matrix.values.resize(rows * matrix.width);
    return matrix;
  }
  /// The number of rows.
  [[nodiscard]] std::size_t size() const { return width == 0 ? 0 : values.size() / width; }
  /// The start of a row.
  float* operator[](std::size_t row) { return values.data() + row * width; }
  /// The start of a row.
  const float* operator[](std::size_t row) const { return values.data() + row * width; }
  /// Makes room for at least this many rows, as scratch space whose contents do not matter.
  [[gnu::noinline]] void make_room(std::size_t rows, std::size_t columns) {
    width = detail::padded(columns);
    if (values.size() < rows * width) values.resize(rows * width);
  }
  /// Whether both hold the same numbers.
  friend bool operator==(const DenseRows&, const DenseRows&) = default;
};

namespace detail {

/// The left side of a product, which may be read transposed.
struct Strided {
  const float* data;
  std::size_t row_step;
  std::size_t column_step;
};

inline Strided as_is(const DenseRows& matrix) { return {matrix[0], matrix.width, 1}; }
inline Strided as_transposed(const DenseRows& matrix) { return {matrix[0], 1, matrix.width}; }

/// Rows by Packs of the product, summed in registers.
template <class P, std::size_t Rows, std::size_t Packs>
SHOPREC_KERNEL inline void multiply_tile(Strided a, const float* b, std::size_t width,
                                         std::size_t depth, float* c) {
  P sums[Rows * Packs] = {};  // NOLINT(*-c-arrays): std::array's accessors are not forced inline.
  for (std::size_t k = 0; k < depth; ++k) {
#pragma GCC unroll 16
    for (std::size_t at = 0; at < Rows * Packs; ++at) {
      sums[at].add_product(P::load(b + k * width + at % Packs * P::lanes),
                           a.data[at / Packs * a.row_step + k * a.column_step]);
    }
  }
#pragma GCC unroll 16
  for (std::size_t at = 0; at < Rows * Packs; ++at)
    sums[at].store(c + at / Packs * width + at % Packs * P::lanes);
}

/// Rows in a tile. Matrices that take part in a product have room for a multiple of this.
inline constexpr std::size_t tile_rows = 4;

constexpr std::size_t whole_tiles(std::size_t rows) {
  return (rows + tile_rows - 1) / tile_rows * tile_rows;
}

/// c = a * b, for `rows` rows of a and `depth` rows of b. Rows up to whole_tiles(rows) are read
/// and written, and c is as wide as b.
inline void multiply(Strided a, std::size_t rows, const DenseRows& b, std::size_t depth, float* c) {
  with_widest_pack([&]<class P>() SHOPREC_KERNEL {
    const std::size_t width = b.width;
    for (std::size_t row = 0; row < rows; row += tile_rows) {
      const Strided part{a.data + row * a.row_step, a.row_step, a.column_step};
      std::size_t at = 0;
      for (; at + 2 * P::lanes <= width; at += 2 * P::lanes) {
        multiply_tile<P, tile_rows, 2>(part, b[0] + at, width, depth, c + row * width + at);
      }
      if constexpr (P::lanes == widest_lanes) {
        if (at < width)
          multiply_tile<P, tile_rows, 1>(part, b[0] + at, width, depth, c + row * width + at);
      }
    }
  });
}

}  // namespace detail
}  // namespace shoprec
