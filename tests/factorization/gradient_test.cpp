// The gradients against finite differences, and the steps against the paper's equations.
#include <doctest/doctest.h>

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <shoprec/factorization/sgd.hpp>

#include "matrices.hpp"

using namespace shoprec;
using doctest::Approx;
using Eigen::MatrixXd;
using Eigen::RowVectorXd;

namespace {

constexpr int items = 12;
constexpr int features = 5;
constexpr int parameter_rows = items + features + 3;

/// Three baskets. The sample has repeats, and items of the baskets, which must be masked.
detail::SgdBatch make_batch(bool learned, float decay, std::size_t negatives) {
  detail::SgdBatch batch;
  batch.learned_visitors = learned;
  batch.decay = decay;
  batch.negatives = negatives;
  Random random(3);
  const auto add = [&](Index item) {
    batch.items.push_back(item);
    batch.ratings.push_back(static_cast<float>(random.below(9)) / 8);
    if (item >= items) {
      batch.parts.values.push_back({item + features, 1});
    } else {
      if (item % 4 != 1) batch.parts.values.push_back({item, 1});
      if (item % 4 != 2) batch.parts.values.push_back({items + item % features, 0.5F});
      if (item % 3 == 0) batch.parts.values.push_back({items + (item + 1) % features, -0.25F});
    }
    batch.parts.end_row();
  };
  for (Index slot = 0; slot < negatives; ++slot) add(slot * 5 % items);
  Index visitor = items;
  for (const auto& basket : {std::vector<Index>{0, 7, 5, 2, 9}, {3, 0}, {11, 10, 1}}) {
    if (learned) add(visitor++);
    for (const Index item : basket) add(item);
    batch.basket_ends.push_back(static_cast<Index>(batch.items.size()));
  }
  return batch;
}

double weight(double rating) { return weight_of_rating(static_cast<float>(rating)); }

double softmax(double rating, double visited, const std::vector<double>& unvisited) {
  double total = std::exp(visited);
  for (const double score : unvisited) total += std::exp(score);
  return -weight(rating) * std::log(std::exp(visited) / total);
}

double squared(double rating, double visited, const std::vector<double>& unvisited) {
  double loss = std::pow(rating - visited, 2);
  for (const double score : unvisited)
    loss += 3 * score * score / static_cast<double>(unvisited.size());
  return loss / 2;
}

/// The batch's loss by its definition, one target at a time, in double.
double loss_of(const detail::SgdBatch& batch, const MatrixXd& parameters, decltype(&softmax) loss) {
  const auto vector = [&](std::size_t slot) {
    RowVectorXd sum = RowVectorXd::Zero(parameters.cols());
    for (const auto& [row, share] : batch.parts[slot]) sum += share * parameters.row(row);
    return sum;
  };
  double total = 0;
  std::size_t first = batch.negatives;
  for (const std::size_t end : batch.basket_ends) {
    for (std::size_t target = first + 1; target < end; ++target) {
      RowVectorXd visitor = vector(first);
      if (!batch.learned_visitors) {
        visitor.setZero();
        double shares = 0;
        for (std::size_t slot = first; slot < target; ++slot) {
          const double share =
              weight(batch.ratings[slot]) * std::pow(batch.decay, target - 1 - slot);
          visitor += share * vector(slot);
          shares += share;
        }
        visitor /= std::sqrt(shares);
      }
      const auto seen = std::span(batch.items)
                            .subspan(first, (batch.learned_visitors ? end : target + 1) - first);
      std::vector<double> unvisited;
      for (std::size_t slot = 0; slot < batch.negatives; ++slot) {
        if (std::ranges::count(seen, batch.items[slot]) == 0)
          unvisited.push_back(visitor.dot(vector(slot)));
      }
      total += loss(batch.ratings[target], visitor.dot(vector(target)), unvisited);
    }
    first = end;
  }
  return total;
}

void check_gradients(detail::SgdBatch& batch, int factors, const AnyLoss& loss,
                     decltype(&softmax) definition) {
  MatrixXd parameters = test::random_matrix(parameter_rows, factors, 7) / 2;
  batch.differentiate(test::dense_rows(parameters), loss);
  CHECK(batch.loss == Approx(loss_of(batch, parameters, definition)).epsilon(1e-4));

  const MatrixXd by_slot =
      test::matrix_of(batch.gradients, static_cast<int>(batch.items.size()), factors);
  MatrixXd gradients = MatrixXd::Zero(parameter_rows, factors);
  for (Index slot = 0; slot < batch.items.size(); ++slot) {
    for (const auto& [row, share] : batch.parts[slot])
      gradients.row(row) += share * by_slot.row(slot);
  }
  // Wide vectors are checked at both ends and at the edge of a pack.
  constexpr double h = 1e-6;
  for (int row = 0; row < parameter_rows; ++row) {
    for (const int k : {0, factors == 3 ? 1 : 16, factors - 1}) {
      parameters(row, k) += h;
      const double above = loss_of(batch, parameters, definition);
      parameters(row, k) -= 2 * h;
      const double below = loss_of(batch, parameters, definition);
      parameters(row, k) += h;
      CHECK(gradients(row, k) == Approx((above - below) / (2 * h)).epsilon(1e-4));
    }
  }
}

/// Makes one pass over one batch, and compares it with equation 3a. With A = I that is equation 3.
void check_step(const MatrixXd& a, bool described) {
  const SparseRows<Index> rated{{0, 3, 5, 6}, {0, 2, 3, 1, 2, 0}};
  const std::vector<float> values{1, 0.25F, 0.5F, 1, 0.75F, 0};
  AttributeMatrix attributes;
  for (Index item = 0; item < a.rows() && described; ++item) {
    attributes.features = static_cast<std::size_t>(a.cols());
    for (Index feature = 0; feature < a.cols(); ++feature) {
      if (a(item, feature) != 0)
        attributes.rows.values.push_back({feature, static_cast<float>(a(item, feature))});
    }
    attributes.rows.end_row();
  }
  // Lambda is applied in parts, between a row's steps, which differs from the equations by a term
  // in eta squared. So a step with it is small.
  for (const auto& [eta, lambda, tolerance] :
       {std::array{0.1, 0.0, 1e-5}, std::array{0.001, 2.0, 3e-3}}) {
    FactorOptions options = FactorOptions::published();
    options.learning_rate = static_cast<float>(eta);
    options.regularization = static_cast<float>(lambda);
    Sgd sgd(4, attributes, 3, options, SquaredError{});
    Workers workers({.threads = 1});
    const auto parameters = [&] {
      const Factors factors = sgd.factors();
      return std::pair(test::matrix_of(factors.visitors, 3, 10),
                       test::matrix_of(described ? factors.features : factors.items,
                                       static_cast<int>(a.cols()), 10));
    };
    sgd.run({&rated, values}, 3, workers);
    const auto [u, b] = parameters();
    const double loss = sgd.run({&rated, values}, 1, workers);
    const auto [next_u, next_b] = parameters();

    MatrixXd errors = MatrixXd::Zero(3, 4);
    const MatrixXd predicted = u * b.transpose() * a.transpose();
    for (Index i = 0; i < 3; ++i) {
      for (Index at = rated.starts[i]; at < rated.starts[i + 1]; ++at)
        errors(i, rated.values[at]) = values[at] - predicted(i, rated.values[at]);
    }
    CHECK(loss == Approx(errors.squaredNorm() / 2 / 6).epsilon(1e-5));
    CHECK((next_u - u).isApprox(eta * (errors * a * b - lambda * u), tolerance));
    CHECK((next_b - b)
              .isApprox(eta * (a.transpose() * errors.transpose() * u - lambda * b), tolerance));
  }
}

}  // namespace

TEST_CASE("every gradient of a batch equals the finite difference of its loss") {
  for (const bool learned : {false, true}) {
    for (const auto& [factors, negatives, decay] :
         {std::tuple(3, 0U, 0.5F), std::tuple(3, 5U, 1.0F), std::tuple(20, 16U, 0.75F),
          std::tuple(35, 21U, 0.5F)}) {
      CAPTURE(learned);
      const std::size_t sampled = negatives;
      CAPTURE(sampled);
      detail::SgdBatch batch = make_batch(learned, decay, negatives);
      check_gradients(batch, factors, SquaredError{.unvisited_weight = 3}, squared);
      if (negatives > 0) check_gradients(batch, factors, SampledSoftmax{}, softmax);
    }
  }
}

TEST_CASE("the softmax called as any other Loss has the same gradients") {
  const auto wrapped = [](float rating, float& visited, std::span<float> unvisited) {
    return SampledSoftmax{}(rating, visited, unvisited);
  };
  detail::SgdBatch batch = make_batch(false, 0.75F, 7);
  check_gradients(batch, 3, wrapped, softmax);
}

TEST_CASE("a plain step is equation 3") { check_step(MatrixXd::Identity(4, 4), false); }

TEST_CASE("a plain step with attributes is equation 3a") {
  MatrixXd a(4, 3);
  a << 1, 0, 1, 0, 1, 0, 1, 1, 0, 0, 0.5, 2;
  check_step(a, true);
}
