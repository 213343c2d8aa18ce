#pragma once

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>

#include <shoprec/core/dense.hpp>
#include <shoprec/core/random.hpp>

namespace test {

/// Uniform from -1 to 1, and exact as floats.
inline Eigen::MatrixXd random_matrix(int rows, int columns, std::uint64_t seed) {
  shoprec::Random random(seed);
  Eigen::MatrixXd matrix(rows, columns);
  for (int at = 0; at < matrix.size(); ++at) matrix(at) = random.below(2049) / 1024.0 - 1;
  return matrix;
}

inline shoprec::DenseRows dense_rows(const Eigen::MatrixXd& matrix) {
  auto rows = shoprec::DenseRows::zeros(static_cast<std::size_t>(matrix.rows()),
                                        static_cast<std::size_t>(matrix.cols()));
  for (int row = 0; row < matrix.rows(); ++row) {
    for (int k = 0; k < matrix.cols(); ++k)
      rows[static_cast<std::size_t>(row)][k] = static_cast<float>(matrix(row, k));
  }
  return rows;
}

inline Eigen::MatrixXd matrix_of(const shoprec::DenseRows& rows, int count, int columns) {
  Eigen::MatrixXd matrix(count, columns);
  for (int row = 0; row < count; ++row) {
    for (int k = 0; k < columns; ++k) matrix(row, k) = rows[static_cast<std::size_t>(row)][k];
  }
  return matrix;
}

}  // namespace test
