// The hot loops, at every width that the processor has, against Eigen and <cmath>.
#include <doctest/doctest.h>

#include <Eigen/Core>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <shoprec/core/dense.hpp>
#include <shoprec/core/simd.hpp>

#include "matrices.hpp"

using namespace shoprec;
using doctest::Approx;

namespace {

template <class Kernel, class Check>
void at_each_width(const Kernel& kernel, const Check& check) {
  kernel.template operator()<detail::Pack<4>>();
  check();
#if defined(__x86_64__) && SHOPREC_MAX_LANES > 4
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    INFO("8 lanes");
    detail::run_avx2(kernel);
    check();
  }
  if (__builtin_cpu_supports("avx512f")) {
    INFO("16 lanes");
    detail::run_avx512(kernel);
    check();
  }
#endif
}

/// Calls `check(x, result)` for 1,024 values of x, evenly spaced from `low`.
template <class Function, class Check>
void tabulate(float low, float step, const Function& function, const Check& check) {
  std::vector<float> in(1024);
  std::vector<float> out(in.size());
  for (std::size_t at = 0; at < in.size(); ++at) in[at] = low + step * static_cast<float>(at);
  at_each_width(
      [&]<class P>() SHOPREC_KERNEL {
        for (std::size_t at = 0; at < in.size(); at += P::lanes)
          function(P::load(&in[at])).store(&out[at]);
      },
      [&] {
        for (std::size_t at = 0; at < in.size(); ++at) check(double{in[at]}, double{out[at]});
      });
}

}  // namespace

TEST_CASE("exp has five digits, and is held at its ends") {
  const auto exp = [](const auto& x) SHOPREC_KERNEL { return x.exp(); };
  tabulate(-59, 0.115F, exp,
           [](double x, double y) { CHECK(std::abs(y / std::exp(x) - 1) < 3e-5); });
  tabulate(-20'000, 19, exp, [](double, double y) { CHECK((y > 0 && y < std::exp(-59))); });
  tabulate(60, 19, exp, [](double, double y) { CHECK((y > std::exp(59) && y < std::exp(61))); });
}

TEST_CASE("the inverse root has two digits") {
  for (const float step : {1e-9F, 0.004F, 1e7F}) {
    tabulate(
        step, step, [](const auto& x) SHOPREC_KERNEL { return x.inverse_root(); },
        [](double x, double y) { CHECK(std::abs(y * std::sqrt(x) - 1) < 0.002); });
  }
}

TEST_CASE("compressed is log2(1 + |x|) at powers of two and straight between, with x's sign") {
  for (const float step : {0.03125F, 1000.0F}) {
    tabulate(
        -512 * step, step, [](const auto& x) SHOPREC_KERNEL { return x.compressed(); },
        [](double x, double y) {
          const double whole = std::floor(std::log2(1 + std::abs(x)));
          const double straight = whole + (1 + std::abs(x)) / std::exp2(whole) - 1;
          CHECK(y == Approx(std::copysign(straight, x)).epsilon(1e-6));
        });
  }
}

TEST_CASE("lanes are chosen by sign and by index") {
  tabulate(
      -8, 0.0625F, []<class P>(const P& x) SHOPREC_KERNEL { return x.at_least(P::all(-1.5F)); },
      [](double x, double y) { CHECK(y == std::fmax(x, -1.5)); });
  std::vector<std::uint32_t> indices(16, 0x7fffffff);
  indices[0] = 0;
  indices[3] = indices[14] = 6;
  indices[4] = 7;
  std::vector<float> out(16);
  at_each_width(
      [&]<class P>() SHOPREC_KERNEL {
        for (std::size_t at = 0; at < 16; at += P::lanes)
          P::load(&indices[at]).where_index_is(6, -2).store(&out[at]);
      },
      [&] {
        for (std::size_t at = 0; at < 16; ++at) CHECK(out[at] == (indices[at] == 6 ? -2 : 0));
      });
}

TEST_CASE("dot, blend and assign agree with Eigen") {
  const Eigen::MatrixXd a = test::random_matrix(2, 41, 1);
  const DenseRows rows = test::dense_rows(a);
  DenseRows out;
  float dot = 0;
  at_each_width(
      [&]<class P>() SHOPREC_KERNEL {
        out = rows;
        dot = P::dot(rows[0], rows[1], rows.width);
        P::blend(out[0], 0.5F, rows[1], -3, rows.width);
        P::assign(out[1], rows[0], 7, rows.width);
      },
      [&] {
        const Eigen::MatrixXd got = test::matrix_of(out, 2, 41);
        CHECK(dot == Approx(a.row(0).dot(a.row(1))).epsilon(1e-5));
        CHECK(got.row(0).isApprox(0.5 * a.row(0) - 3 * a.row(1), 1e-6));
        CHECK(got.row(1).isApprox(7 * a.row(0), 1e-6));
      });
}

TEST_CASE("a tile of a product agrees with Eigen") {
  const Eigen::MatrixXd a = test::random_matrix(4, 9, 2);
  const Eigen::MatrixXd b = test::random_matrix(9, 32, 3);
  const DenseRows left = test::dense_rows(a);
  const DenseRows right = test::dense_rows(b);
  DenseRows product;
  at_each_width(
      [&]<class P>() SHOPREC_KERNEL {
        product = DenseRows::zeros(4, 32);
        for (std::size_t at = 0; at < 32; at += 2 * P::lanes)
          detail::multiply_tile<P, 4, 2>(detail::as_is(left), right[0] + at, 32, 9,
                                         product[0] + at);
      },
      [&] { CHECK(test::matrix_of(product, 4, 32).isApprox(a * b, 1e-5)); });
}

TEST_CASE("a product agrees with Eigen at any shape, and with its left side transposed") {
  for (const int rows : {1, 4, 7, 18}) {
    for (const int depth : {0, 1, 21}) {
      for (const int columns : {3, 16, 32, 45, 80}) {
        INFO(rows, " x ", depth, " x ", columns);
        const auto room = static_cast<int>(detail::whole_tiles(static_cast<std::size_t>(rows)));
        const Eigen::MatrixXd a = test::random_matrix(room, 21, 4);
        const Eigen::MatrixXd b = test::random_matrix(21, columns, 5);
        const Eigen::MatrixXd expected = a.topLeftCorner(rows, depth) * b.topRows(depth);
        const DenseRows plain = test::dense_rows(a);
        const DenseRows turned = test::dense_rows(a.transpose());
        for (const detail::Strided left : {detail::as_is(plain), detail::as_transposed(turned)}) {
          DenseRows product = test::dense_rows(test::random_matrix(room, columns, 6));
          detail::multiply(left, static_cast<std::size_t>(rows), test::dense_rows(b),
                           static_cast<std::size_t>(depth), product[0]);
          CHECK((test::matrix_of(product, rows, columns) - expected).norm() < 1e-4);
        }
      }
    }
  }
}
