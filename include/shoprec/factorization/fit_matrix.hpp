#pragma once

/// @file
/// ContentBoostedMF from Eigen's sparse matrices. It is outside the umbrella header.

#include <Eigen/SparseCore>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/factorization/content_boosted_mf.hpp>

namespace shoprec {

namespace detail {

template <class Matrix>
SparseRows<Scored> rows_of_matrix(const Eigen::SparseMatrixBase<Matrix>& given) {
  using RowMajor = Eigen::SparseMatrix<float, Eigen::RowMajor, Eigen::Index>;
  require(std::cmp_less(given.rows(), max_entries) && std::cmp_less(given.cols(), max_entries),
          "a matrix is limited to ", max_entries, " rows and columns");
  const RowMajor matrix = given.template cast<float>();
  SparseRows<Scored> rows;
  for (Eigen::Index row = 0; row < matrix.rows(); ++row) {
    for (RowMajor::InnerIterator entry(matrix, row); entry; ++entry) {
      require(std::isfinite(entry.value()), "row ", row, ", column ", entry.col(),
              " of a matrix is ", entry.value(), ", not a finite number");
      rows.values.push_back({static_cast<Index>(entry.col()), entry.value()});
    }
    rows.end_row();
  }
  return rows;
}

}  // namespace detail

/// Factorizes R, visitors by items, given A, items by features. The stored entries of R are the
/// known ratings, zeros too, and A's values are used as they are. Visitors' and items' ids are
/// their positions, as are the rows of the factors. Throws as ContentBoostedMF's constructor does.
template <class R, class A>
[[nodiscard]] ContentBoostedMF<Index> fit_matrix(const Eigen::SparseMatrixBase<R>& ratings,
                                                 const Eigen::SparseMatrixBase<A>& attributes,
                                                 const ContentBoostedOptions& options = {}) {
  detail::require(attributes.rows() == ratings.cols(), "the ratings have ", ratings.cols(),
                  " columns, but the attributes have ", attributes.rows(), " rows");
  const SparseRows<Scored> rows = detail::rows_of_matrix(ratings);
  detail::NamedFactorization<Index> out;
  out.items.ids = IdTable<Index>(all_indices(static_cast<std::size_t>(ratings.cols())));
  std::vector<detail::GivenRating> given;
  for (Index row = 0; row < rows.size(); ++row) {
    out.visitors.user(row);
    for (const auto& [item, rating] : rows[row]) given.push_back({row, item, rating});
  }
  Workers workers(options.execution);
  out.model = detail::factorize(
      given, rows.size(),
      {detail::rows_of_matrix(attributes), static_cast<std::size_t>(attributes.cols())},
      std::vector(out.items.size(), Standing::offered), options, workers);
  return ContentBoostedMF<Index>(std::move(out));
}

/// The same where A is the identity.
template <class R>
[[nodiscard]] ContentBoostedMF<Index> fit_matrix(const Eigen::SparseMatrixBase<R>& ratings,
                                                 const ContentBoostedOptions& options = {}) {
  return fit_matrix(ratings, Eigen::SparseMatrix<float>(ratings.cols(), 0), options);
}

}  // namespace shoprec
