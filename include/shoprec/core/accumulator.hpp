#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/plain_vector.hpp>

namespace shoprec::detail {

/// One row of a sparse product: dense sums, and a list of the columns in use, so that clearing
/// costs no more than filling. What is added must be positive; a sum tests true once it is.
template <class Sum>
class Accumulator {
 public:
  explicit Accumulator(std::size_t columns = 0) : sums_(columns), used_(columns + 1) {}

  void add(Index column, const Sum& amount) { add(std::span(&column, 1), amount); }

  void add(std::span<const Index> columns, Sum amount) {
    Sum* const sums = sums_.data();
    Index* next = used_.data() + count_;
    for (const Index column : columns) {
      *next = column;  // Kept only if the column is new; a branch here would be mispredicted.
      next += sums[column] ? 0 : 1;
      sums[column] += amount;
    }
    count_ = static_cast<std::size_t>(next - used_.data());
  }

  [[nodiscard]] const Sum& operator[](Index column) const { return sums_[column]; }
  [[nodiscard]] std::span<const Index> used() const { return {used_.data(), count_}; }

  /// Hands each column in use to `take(column, sum)`, and clears it.
  template <class Take>
  void drain(const Take& take) {
    for (const Index column : used()) take(column, std::exchange(sums_[column], Sum{}));
    count_ = 0;
  }
  void clear() {
    drain([](Index, const Sum&) {});
  }

 private:
  PlainVector<Sum> sums_;
  std::vector<Index> used_;
  std::size_t count_ = 0;
};

}  // namespace shoprec::detail
