#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

#include <shoprec/core/random.hpp>
#include <shoprec/stats/log_series.hpp>

namespace {

using Series = shoprec::LogSeriesDistribution<double>;
using shoprec::Error;
using shoprec::HistogramBin;

struct Reference {
  double mean;
  std::uint64_t r;
  double q, variance, pmf, tail;
};

// From mpmath at 50 digits: q by root finding, the tail by quadrature.
const std::vector<Reference> references{
    {1.000000000001, 2, 2.0001778011613e-12, 1.000088900584e-12, 1.0000889005797e-12,
     1.000088900581e-12},
    {1.000000000001, 5, 2.0001778011613e-12, 1.000088900584e-12, 3.201138079182e-48,
     3.2011380791874e-48},
    {1.000001, 3, 1.9999966665072e-6, 1.0000016665848e-6, 1.3333275553529e-12, 1.3333295553441e-12},
    {1.1, 2, 0.1711248402084, 0.1170997290793, 0.078012621099626, 0.088237324229237},
    {1.1, 20, 0.1711248402084, 0.1170997290793, 1.2353780219414e-16, 1.4760423503756e-16},
    {1.5, 4, 0.53358923391999, 0.96604926191326, 0.026571802109187, 0.047332381577456},
    {1.5, 200, 0.53358923391999, 0.96604926191326, 1.8114837539779e-57, 3.8620210082326e-57},
    {2.3, 2, 0.77355488864364, 4.8669867692152, 0.20144288133404, 0.47917624388038},
    {2.3, 40, 0.77355488864364, 4.8669867692152, 5.8315642162139e-7, 2.3891789085849e-6},
    {2.4, 2, 0.7885309065082, 5.5891761863208, 0.20009989918747, 0.49247417561967},
    {2.4, 31, 0.7885309065082, 5.5891761863208, 1.3141896944651e-5, 5.6156224457537e-5},
    {2.4, 1000, 0.7885309065082, 5.5891761863208, 4.2399390885084e-107, 1.9975785062766e-106},
    {10.0, 7, 0.97308174039932, 271.49504270875, 0.032647120069127, 0.36546936007431},
    {10.0, 33, 0.97308174039932, 271.49504270875, 0.0034065234301174, 0.073634403308871},
    {10.0, 70, 0.97308174039932, 271.49504270875, 0.00058512983048129, 0.015624022420583},
    {10.0, 5000, 0.97308174039932, 271.49504270875, 3.0870506610367e-64, 1.1386515467652e-62},
    {1000.0, 2, 0.99989034041197, 8119129.6448338, 0.05482378139993, 0.89034041197489},
    {1000.0, 20000, 0.99989034041197, 8119129.6448338, 6.1167528559556e-7, 0.0041162400632236},
    {1000.0, 1000000, 0.99989034041197, 8119129.6448338, 2.5877888342699e-55, 2.3387029332623e-51},
    {1000000.0, 100, 0.99999993985509, 15626509965366.0, 0.00060144555156444, 0.68860741758317},
    {1000000.0, 10000000, 0.99999993985509, 15626509965366.0, 3.2960430981395e-9,
     0.027249049696216},
    {1000000000.0, 100000, 0.99999999995815, 2.2897019585575e+19, 4.1846047447355e-7,
     0.49407364786648},
    {1000000000.0, 100000000000, 0.99999999995815, 2.2897019585575e+19, 6.3723248315991e-15,
     0.0001265510376375},
    {1000000000000.0, 2, 0.99999999999997, 3.0067172842018e+25, 0.016094158375549, 0.9678116832489},
    {1000000000000.0, 1000000000, 0.99999999999997, 3.0067172842018e+25, 3.2187280680039e-11,
     0.31437439056308},
    {1000000000000.0, 10000000000000, 0.99999999999997, 3.0067172842018e+25, 2.3329540388342e-15,
     0.027491346272718},
    {1000000000000.0, 1000000000000000, 0.99999999999997, 3.0067172842018e+25, 3.3766801096249e-31,
     1.0183050065976e-17},
};

double relative_error(double value, double truth) { return std::abs(value / truth - 1); }

template <class Generator>
void check_draws(Generator generator, double mean) {
  const Series series = Series::from_mean(mean);
  constexpr int draws = 20'000;
  std::vector<std::uint64_t> values(draws);
  for (std::uint64_t& value : values) value = series(generator);
  for (const double p : {0.1, 0.5, 0.9, 0.99}) {
    const std::uint64_t r = series.quantile(p);
    double share = 0;
    for (const std::uint64_t value : values) share += value >= 1 && value <= r ? 1.0 / draws : 0;
    const double due = series.cdf(r);
    CHECK(std::abs(share - due) < 4 * std::sqrt(due * (1 - due) / draws));
  }
}

}  // namespace

TEST_CASE("the logarithmic series is accurate to 1e-10 for means from 1 + 1e-12 to 1e12") {
  for (const Reference& truth : references) {
    CAPTURE(truth.mean);
    CAPTURE(truth.r);
    const Series series = Series::from_mean(truth.mean);
    CHECK(relative_error(series.q(), truth.q) < 1e-10);
    CHECK(relative_error(series.mean(), truth.mean) < 1e-10);
    CHECK(relative_error(series.variance(), truth.variance) < 1e-10);
    CHECK(relative_error(series.pmf(truth.r), truth.pmf) < 1e-10);
    CHECK(relative_error(series.tail(truth.r), truth.tail) < 1e-10);
    CHECK(relative_error(series.cdf(truth.r - 1), 1 - truth.tail) < 1e-10);
  }
}

TEST_CASE("the tail equals the sum of its terms on both sides of every switch of method") {
  for (const double q : {0.01, 0.5, 0.778, 0.779, 0.9, 0.939, 0.94, 0.999}) {
    const Series series = Series::from_q(q);
    long double sum = 0;
    for (std::uint64_t r = 40'000; r >= 1; --r) {
      const auto x = static_cast<long double>(r);
      if (static_cast<double>(r) * std::log(q) < -600) continue;
      sum -= std::pow(static_cast<long double>(q), x) / (x * std::log1p(-q));
      if (r <= 100) REQUIRE(relative_error(series.tail(r), static_cast<double>(sum)) < 1e-11);
    }
  }
}

TEST_CASE("the tail falls to 0 through the subnormal numbers") {
  const Series series = Series::from_q(0.75);
  for (std::uint64_t r = 2400; r < 2700; ++r) REQUIRE(series.tail(r + 1) <= series.tail(r));
  CHECK(series.tail(2700) == 0);
}

TEST_CASE("float and long double work to their own precision") {
  for (const Reference& truth : references) {
    if (truth.mean < 1.1 || truth.tail < 1e-6) continue;
    const auto low =
        shoprec::LogSeriesDistribution<float>::from_mean(static_cast<float>(truth.mean));
    const auto high = shoprec::LogSeriesDistribution<long double>::from_mean(truth.mean);
    CHECK(relative_error(low.tail(truth.r), truth.tail) < 1e-4);
    CHECK(relative_error(static_cast<double>(high.tail(truth.r)), truth.tail) < 1e-12);
  }
}

TEST_CASE("the series starts at 1 and has no end") {
  const Series series = Series::from_mean(3);
  constexpr auto most = std::numeric_limits<std::uint64_t>::max();
  CHECK(series.pmf(0) == 0);
  CHECK(series.cdf(0) == 0);
  CHECK(series.tail(1) == 1);
  CHECK(series.cdf(most) == 1);
  CHECK(Series::from_mean(1.1).tail(most) == 0);
  CHECK(Series::from_mean(1e300).quantile(0.5) == std::uint64_t{1} << 62U);
}

TEST_CASE("a quantile is the least value whose cdf reaches p") {
  const Series series = Series::from_q(0.95);
  const std::array p{0.0, 0.1, 0.5, 0.9, 0.99, 0.9999};
  const std::array<std::uint64_t, 6> from_scipy{1, 1, 3, 16, 46, 120};
  for (std::size_t at = 0; at < p.size(); ++at) CHECK(series.quantile(p[at]) == from_scipy[at]);
  for (std::uint64_t r = 1; r < 150; ++r) CHECK(series.quantile(series.cdf(r)) == r);
  const auto wide = static_cast<double>(Series::from_mean(1e12).quantile(1 - 0.027491346272718));
  CHECK(relative_error(wide, 1e13) < 1e-10);
}

TEST_CASE("draws follow the distribution with any standard generator") {
  for (const double mean : {1.2, 8.0, 1e9}) {
    check_draws(shoprec::Random(1), mean);
    check_draws(std::mt19937(2), mean);
    check_draws(std::minstd_rand(3), mean);
    check_draws(std::ranlux24_base(4), mean);
  }
}

TEST_CASE("a mean of 1 has no q") {
  CHECK_FALSE(Series::fit(1.0).has_value());
  CHECK_FALSE(Series::fit(std::array{HistogramBin{1, 40}}).has_value());
  CHECK_FALSE(Series::fit(shoprec::Histogram{}).has_value());
  CHECK_THROWS_WITH_AS(Series::from_mean(1), doctest::Contains("above 1, not 1"), Error);
}

TEST_CASE("a histogram is fitted by its mean, less the highest share rounded down") {
  const std::vector<HistogramBin> bins{{1, 71}, {3, 28}, {1000, 1}};
  CHECK(Series::fit(bins)->mean() == doctest::Approx(11.55));
  CHECK(Series::fit(bins, 0.009)->mean() == doctest::Approx(11.55));
  CHECK(Series::fit(bins, 0.01)->mean() == doctest::Approx(155.0 / 99));
  CHECK(shoprec::robust_mean(bins, 0.29) == 1);
}

TEST_CASE("values out of range are refused") {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  for (const double mean : {0.5, -1.0, nan, std::numeric_limits<double>::infinity()}) {
    CHECK_THROWS_AS(Series::fit(mean), Error);
  }
  for (const double bad : {-0.1, 1.0, nan}) {
    CHECK_THROWS_AS(Series::from_q(bad), Error);
    CHECK_THROWS_AS((void)Series::from_q(0.5).quantile(bad), Error);
    CHECK_THROWS_AS(Series::fit(std::array{HistogramBin{2, 1}}, bad), Error);
  }
  CHECK_THROWS_AS(Series::fit(std::array{HistogramBin{0, 1}, HistogramBin{5, 1}}), Error);
  CHECK_THROWS_AS(Series::fit(std::array{HistogramBin{3, 1}, HistogramBin{2, 1}}), Error);
}
