#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/index.hpp>

namespace shoprec {

namespace detail {

/// Out of line, since a model or a builder makes a dozen tables.
[[gnu::noinline]] inline std::vector<Index> starts_of_no_rows() { return std::vector<Index>(1); }

/// Appends plain values, with a fraction of the code that std::vector::insert() compiles to.
template <class Value>
void append(std::vector<Value>& to, std::span<const Value> values) {
  const std::size_t size = to.size();
  to.resize(size + values.size());
  std::copy(values.data(), values.data() + values.size(), to.data() + size);
}

}  // namespace detail

/// Rows of any length, stored end to end.
template <class Value>
struct SparseRows {
  /// Row r is values[starts[r]] up to values[starts[r + 1]].
  std::vector<Index> starts = detail::starts_of_no_rows();
  std::vector<Value> values{};  ///< The entries of all rows.

  /// The number of rows.
  [[nodiscard]] std::size_t size() const { return starts.size() - 1; }

  /// One row, which must exist.
  [[nodiscard]] std::span<const Value> operator[](std::size_t row) const {
    return {values.data() + starts[row], values.data() + starts[row + 1]};
  }
  /// One row, which must exist.
  [[nodiscard]] std::span<Value> operator[](std::size_t row) {
    return {values.data() + starts[row], values.data() + starts[row + 1]};
  }
  /// One row, or nothing for a row past the last: an item that joined after the table was made.
  [[nodiscard]] std::span<const Value> row_or_empty(std::size_t row) const {
    return row < size() ? (*this)[row] : std::span<const Value>{};
  }

  /// Closes a row that holds whatever was appended to `values` since the last one.
  void end_row() {
    detail::require(values.size() <= max_entries, "a table is limited to ", max_entries,
                    " entries");
    starts.push_back(static_cast<Index>(values.size()));
  }
  /// Appends a row.
  void push_row(std::span<const Value> row) {
    detail::append(values, row);
    end_row();
  }

  /// Whether both hold the same rows.
  friend bool operator==(const SparseRows&, const SparseRows&) = default;
};

/// Sorts values into rows, keeping their order. `produce(emit)` calls `emit(row, value)` for each
/// value, and is run twice.
template <class Value, class Produce>
SparseRows<Value> grouped(std::size_t rows, const Produce& produce) {
  SparseRows<Value> out;
  out.starts.assign(rows + 2, 0);
  produce([&](std::size_t row, const Value&) { ++out.starts[row + 2]; });
  for (std::size_t row = 2; row < out.starts.size(); ++row) out.starts[row] += out.starts[row - 1];
  out.values.resize(out.starts.back());
  produce([&](std::size_t row, const Value& value) { out.values[out.starts[row + 1]++] = value; });
  out.starts.pop_back();
  return out;
}

/// For each column, the rows that hold it, in ascending order.
inline SparseRows<Index> transposed(const SparseRows<Index>& rows, std::size_t columns) {
  return grouped<Index>(columns, [&](const auto& emit) {
    for (Index row = 0; row < rows.size(); ++row) {
      for (const Index column : rows[row]) emit(column, row);
    }
  });
}

}  // namespace shoprec
