#include <doctest/doctest.h>

#include <cmath>
#include <map>
#include <random>
#include <set>
#include <vector>

#include <shoprec/core/random.hpp>

using namespace shoprec;

static_assert(std::uniform_random_bit_generator<Random>);

namespace {

constexpr int draws = 60'000;

/// Within four standard deviations of the binomial mean.
void check_share(int count, double chance) {
  CHECK(std::abs(count - draws * chance) <= 4 * std::sqrt(draws * chance * (1 - chance)));
}

}  // namespace

TEST_CASE("mix gives the first outputs of SplitMix64 from the state 0") {
  CHECK(mix(0x9e3779b97f4a7c15U) == 0xe220a8397b1dcdafU);
  CHECK(mix(2 * 0x9e3779b97f4a7c15U) == 0x6e789e6aa1b965f4U);
}

TEST_CASE("a seed and a stream fix a sequence that no neighbour shares") {
  CHECK(Random(5, 6)() == Random(5, 6)());
  std::set<std::uint64_t> values;
  for (std::uint64_t pair = 0; pair < 100; ++pair) {
    Random random(pair / 10, pair % 10);
    for (int draw = 0; draw < 20; ++draw) values.insert(random());
  }
  CHECK(values.size() == 2000);
}

TEST_CASE("draws follow their distributions") {
  Random random(2);
  std::vector<int> faces(3);
  int below_a_tenth = 0;
  int below_one_sigma = 0;
  for (int draw = 0; draw < draws; ++draw) {
    ++faces.at(random.below(3));
    below_a_tenth += random.uniform() < 0.1 ? 1 : 0;
    below_one_sigma += random.normal() < 1 ? 1 : 0;
  }
  for (const int count : faces) check_share(count, 1.0 / 3);
  check_share(below_a_tenth, 0.1);
  check_share(below_one_sigma, std::erfc(-1 / std::sqrt(2.0)) / 2);
}

TEST_CASE("a shuffle gives every order equally often") {
  Random random(3);
  std::map<std::vector<int>, int> orders;
  for (int draw = 0; draw < draws; ++draw) {
    std::vector values{1, 2, 3};
    random.shuffle(values);
    ++orders[values];
  }
  CHECK(orders.size() == 6);
  for (const auto& [order, count] : orders) check_share(count, 1.0 / 6);
}

TEST_CASE("a weighted choice follows its weights and never draws a weight of zero") {
  const std::vector<double> weights{0, 5, 0.5, 0, 3, 1.5};
  const WeightedChoice choice(weights);
  Random random(4);
  std::vector<int> counts(weights.size());
  for (int draw = 0; draw < draws; ++draw) ++counts.at(choice(random));
  for (std::size_t i = 0; i < weights.size(); ++i) check_share(counts[i], weights[i] / 10);
}
