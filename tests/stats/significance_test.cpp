#include <doctest/doctest.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <shoprec/stats/chi_square_fit.hpp>
#include <shoprec/stats/poisson_test.hpp>

namespace {

using doctest::Approx;
using shoprec::ChiSquareFit;
using shoprec::Error;
using Bins = std::vector<shoprec::HistogramBin>;

/// A host's own distribution: a fair die.
struct Die {
  double sides = 6;

  static int min() { return 1; }
  [[nodiscard]] double pmf(std::uint64_t r) const { return tail(r) > 0 ? 1 / sides : 0; }
  [[nodiscard]] double tail(std::uint64_t r) const {
    return std::fmax(sides + 1 - static_cast<double>(r), 0) / sides;
  }
};
static_assert(shoprec::DiscreteDistribution<Die>);
static_assert(!shoprec::DiscreteDistribution<double>);

}  // namespace

TEST_CASE("a host's distribution gets the statistic and p-value of scipy.stats.chisquare") {
  const ChiSquareFit fit(Bins{{1, 5}, {2, 8}, {3, 9}, {4, 8}, {5, 10}, {6, 20}}, Die{});
  REQUIRE(fit.classes().size() == 6);
  CHECK(fit.classes()[0].term() == Approx(2.5));
  CHECK(fit.test()->statistic == Approx(13.4));
  CHECK(fit.test()->degrees_of_freedom == 5);
  CHECK(fit.test()->p_value == Approx(0.01990522033477438).epsilon(1e-12));
  CHECK(fit.rejected(0.05));
  CHECK_FALSE(fit.rejected(0.01));
}

TEST_CASE("classes close when they expect enough, and a short rest joins the last") {
  const ChiSquareFit fit(Bins{{1, 4}, {4, 7}, {7, 10}}, Die{7});  // 3 are expected for each side.
  REQUIRE(fit.classes().size() == 3);
  CHECK(fit.classes()[1].first == 3);
  CHECK(fit.classes()[1].last == 4);
  CHECK(fit.classes()[1].observed == 7);
  CHECK(fit.classes()[2].expected == Approx(9));
  CHECK_FALSE(fit.classes()[2].last.has_value());
  CHECK(ChiSquareFit(Bins{{1, 30}}, Die{}).classes().size() == 6);
}

TEST_CASE("classes a billion values wide are found at once") {
  const ChiSquareFit fit(Bins{{7, 6}, {1'500'000'000, 5}, {3'999'999'999, 9}}, Die{4e9});
  REQUIRE(fit.classes().size() == 4);
  CHECK(fit.classes()[2].first == 2'000'000'001);
  CHECK(fit.test()->statistic == Approx((1 + 0 + 25 + 16) / 5.0));
}

TEST_CASE("fitted parameters cost degrees of freedom, and too few classes give no test") {
  const Bins bins{{1, 4}, {4, 7}, {7, 10}};
  CHECK(ChiSquareFit(bins, Die{7}, {.fitted_parameters = 1}).test()->degrees_of_freedom == 1);
  const ChiSquareFit none(bins, Die{7}, {.fitted_parameters = 2});
  CHECK(none.classes().size() == 3);
  CHECK_FALSE(none.test().has_value());
  CHECK_FALSE(none.rejected(0.5));
  CHECK_FALSE(ChiSquareFit(Bins{{1, 3}}, Die{}).test().has_value());
  CHECK(ChiSquareFit(Bins{}, Die{}).classes().empty());
}

TEST_CASE("a bad histogram, option or distribution is refused") {
  CHECK_THROWS_WITH_AS(ChiSquareFit(Bins{{0, 9}}, Die{}), doctest::Contains("ascend from 1"),
                       Error);
  CHECK_THROWS_AS(ChiSquareFit(Bins{{2, 9}, {2, 9}}, Die{}), Error);
  CHECK_THROWS_AS(ChiSquareFit(Bins{{1, 9}}, Die{}, {.min_expected = 0}), Error);
  CHECK_THROWS_WITH_AS(ChiSquareFit(Bins{{1, 90}}, Die{0.5}), doctest::Contains("gave 2"), Error);
}

TEST_CASE("chi-square p-values agree with mpmath") {
  struct Reference {
    double statistic;
    std::size_t freedom;
    double p;
  };
  const std::vector<Reference> references{
      {1.0993, 1, 0.29441977636556},    {6.635, 1, 0.0099994195740425},
      {10.828, 1, 0.00099976571958309}, {3, 2, 0.22313016014843},
      {0.01, 5, 0.999999469973},        {25, 10, 0.0053455054871341},
      {300, 7, 6.0496418565563e-61},    {950, 1000, 0.86912406574569},
      {1200, 1001, 1.3490075807544e-5}, {20300, 20000, 0.067340621503949},
  };
  for (const auto [statistic, freedom, p] : references) {
    CHECK(std::abs(shoprec::detail::chi_square_tail(statistic, freedom) / p - 1) < 1e-9);
  }
  CHECK(shoprec::detail::chi_square_tail(0, 3) == 1);
  CHECK(shoprec::detail::chi_square_tail(1e300, 3) == 0);
}

TEST_CASE("the Poisson test turns at the mean that scipy.special.gammaincinv gives") {
  struct Reference {
    double level;
    std::uint32_t count;
    double mean;
  };
  const std::vector<Reference> references{
      {0.05, 1, 0.0512932943876},     {0.05, 2, 0.355361510699},       {0.05, 5, 1.97014956806},
      {0.05, 63, 50.5370953857},      {0.05, 64, 51.4337017774},       {0.05, 1000, 948.559849384},
      {0.05, 1000000, 998355.715084}, {1e-06, 1, 1.0000005e-06},       {1e-06, 2, 0.00141488066148},
      {1e-06, 5, 0.169063001621},     {1e-06, 63, 32.174593072},       {1e-06, 64, 32.878936653},
      {1e-06, 1000, 856.814651279},   {1e-06, 1000000, 995253.773413},
  };
  for (const auto [level, count, mean] : references) {
    CAPTURE(count);
    const shoprec::PoissonTest test(level);
    for (const double share : {0.0, 0.5, 1 - 1e-7}) CHECK(test.improbable(count, mean * share));
    for (const double share : {1 + 1e-7, 1.01, 9.0})
      CHECK_FALSE(test.improbable(count, mean * share));
  }
  CHECK_FALSE(shoprec::PoissonTest(0.05).improbable(0, 0));
  for (const double level : {0.0, 0.6, std::numeric_limits<double>::quiet_NaN()}) {
    CHECK_THROWS_AS(shoprec::PoissonTest{level}, Error);
  }
}
