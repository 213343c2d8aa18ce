#include <doctest/doctest.h>

#include <cmath>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <shoprec/data/index_shop.hpp>
#include <shoprec/evaluation/evaluate.hpp>
#include <shoprec/evaluation/evaluate_host.hpp>
#include <shoprec/evaluation/simulator.hpp>
#include <shoprec/evaluation/split_strangers.hpp>

using namespace shoprec;
using doctest::Approx;
using doctest::Contains;

namespace {

/// Items 0 to 7 are offered and 8 is a page. The queries are {8, 0} -> {2, 4} and {0, 1, 2} -> {7}.
Split two_queries() {
  Split split{.seen = {.baskets = {{0, 2, 5}, {8, 0, 0, 1, 2}}},
              .wanted = {{0, 2, 3}, {2, 4, 7}},
              .visitors = {no_index, 5},
              .standing = std::vector(9, Standing::offered)};
  split.standing[8] = Standing::category;
  return split;
}

/// After cleaning, the lists are 1 2 3 4 5 6 7 and 3 4 5 6 7.
std::vector<long> untidy(const RankingQuery<>& /*query*/) {
  return {8, 0, -1, 1, 1, 99, 2, 3, 1L << 32U, 4, 5, 6, 7};
}

IndexedShop<std::string> simulated() {
  const SimulatedShop shop({.events = 20'000, .items = 200});
  return index_shop(shop.events(), shop.products());
}

static_assert(!Ranker<int (*)(const RankingQuery<>&)>);
static_assert(!Ranker<std::vector<double> (*)(const RankingQuery<>&)>);

}  // namespace

TEST_CASE("one list's scores follow the definitions") {
  // Hits at ranks 2, 4 and 8 of four wanted items.
  const QueryScore score = score_places(std::vector<Index>{1, 3, 7}, 4, 3);
  CHECK(score.ndcg == Approx(0.63092975 / (1 + 0.63092975 + 0.5)));
  CHECK(score.whole_ndcg ==
        Approx((0.63092975 + 0.43067656 + 0.31546488) / (1 + 0.63092975 + 0.5 + 0.43067656)));
  CHECK(score.hit == 1);
  CHECK(score.reciprocal_rank == 0.5);
  CHECK(score.presence == 1);
  CHECK(score_places(std::vector<Index>{0, 1}, 2, 10).ndcg == 1);
  CHECK(score_places(std::vector<Index>{0, 1}, 5, 2).ndcg == 1);
  const QueryScore miss = score_places(std::vector<Index>{3}, 1, 3);
  CHECK(miss.ndcg + miss.hit + miss.reciprocal_rank + miss.presence == 0);
}

TEST_CASE("seen, unknown, repeated and unoffered items take no place in a list") {
  Workers workers({.threads = 1});
  const Evaluation result =
      evaluate(two_queries(), &untidy, workers, {.k = 2, .depth = whole_ranking});
  const double first = (0.63092975 + 0.43067656) / 1.63092975;  // Ranks 2 and 4.
  const double second = 0.38685281;                             // Rank 5.
  CHECK(result.ndcg.mean == Approx(0.63092975 / 1.63092975 / 2));
  CHECK(result.whole_ndcg.mean == Approx((first + second) / 2));
  CHECK(result.hit_rate.mean == 0.5);
  CHECK(result.mrr.mean == 0.25);
  CHECK(result.presence.mean == 0.5);
  CHECK(result.coverage == 0.5);
  std::vector<std::uint64_t> curve{0, 1, 1, 2};
  curve.resize(100, 3);
  CHECK(result.presence_curve == curve);
  REQUIRE(result.by_size.size() == 2);
  CHECK(result.by_size[0].most == 1);
  CHECK(result.by_size[0].whole_ndcg == Approx(first));
  CHECK(result.by_size[1].least == 3);
  CHECK(result.by_size[1].most == 4);
  CHECK(result.by_size[1].queries == 1);
}

TEST_CASE("a ranker is told the visit, and gains nothing by listing more than it is asked") {
  Workers workers({.threads = 1});
  std::vector<Index> visitors;
  const auto ranker = [&](const RankingQuery<>& query) {
    CHECK(query.count == 3);
    CHECK(query.log->baskets.values[query.first_entry] == query.seen[0]);
    visitors.push_back(query.visitor);
    return untidy(query);
  };
  const Evaluation result = evaluate(two_queries(), ranker, workers, {.k = 3});
  CHECK(visitors == std::vector<Index>{no_index, 5});
  CHECK(result.presence_curve == std::vector<std::uint64_t>{0, 1, 1});
  CHECK(result.whole_ndcg.mean == result.ndcg.mean);
}

TEST_CASE("a bootstrap interval agrees with the normal one, and is seeded") {
  std::vector<double> coins(2500);
  std::fill_n(coins.begin(), 500, 1);
  const Estimate estimate = bootstrap_mean(coins, {.resamples = 2000});
  const double margin = 1.96 * std::sqrt(0.2 * 0.8 / 2500);
  CHECK(estimate.mean == 0.2);
  CHECK(std::abs(estimate.low - (0.2 - margin)) < 0.1 * margin);
  CHECK(std::abs(estimate.high - (0.2 + margin)) < 0.1 * margin);
  CHECK(bootstrap_mean(coins, {.resamples = 2000}).low == estimate.low);
  CHECK(bootstrap_mean(coins, {.level = 0.5}).low > estimate.low);
  CHECK(bootstrap_mean(coins, {.resamples = 0}).high == 0.2);
}

TEST_CASE("pairing finds a small steady gain that the two intervals hide") {
  Random random(1);
  Evaluation better;
  Evaluation worse;
  for (int query = 0; query < 200; ++query) {
    worse.scores.push_back({.ndcg = random.uniform()});
    better.scores.push_back({.ndcg = worse.scores.back().ndcg + 0.01});
  }
  const Estimate gain = paired_difference(better, worse);
  CHECK(gain.low == Approx(0.01));
  CHECK(gain.high == Approx(0.01));
  CHECK(paired_difference(better, worse, &QueryScore::hit).high == 0);
  better.scores.pop_back();
  CHECK_THROWS_WITH_AS(paired_difference(better, worse), Contains("not of the same split"), Error);
}

TEST_CASE("the result is the same at any thread count" * doctest::test_suite("threads")) {
  const Split split = split_strangers(simulated().shop);
  Workers one({.threads = 1});
  Workers three({.threads = 3});
  const Evaluation a = evaluate(split, PopularRanker(split), one, {.depth = whole_ranking});
  const Evaluation b = evaluate(split, PopularRanker(split), three, {.depth = whole_ranking});
  CHECK(a.ndcg.low == b.ndcg.low);
  CHECK(a.whole_ndcg.mean == b.whole_ndcg.mean);
  CHECK(a.coverage == b.coverage);
  CHECK(a.presence_curve == b.presence_curve);
}

TEST_CASE("the popular ranker lists offered items by their training baskets") {
  Split split = two_queries();
  split.training = {.item_count = 9, .baskets = {{0, 3, 6, 7}, {8, 5, 3, 8, 5, 6, 8}}};
  const PopularRanker popular(split);
  const auto list = popular({.count = 3});
  CHECK(std::vector(list.begin(), list.end()) == std::vector<Scored>{{5, 2}, {3, 1}, {6, 1}});
}

TEST_CASE("a host's method is trained on the training part, in its own ids") {
  const auto data = simulated();
  const Split split = split_strangers(data.shop);
  const auto train = [&](const std::vector<Event<>>& events) {
    const Log again = index_shop(events).shop.log;
    CHECK(again.baskets.starts == split.training.baskets.starts);
    CHECK(again.times == split.training.times);
    CHECK(again.kinds == split.training.kinds);
    CHECK(again.visitors == split.training.visitors);
    CHECK(again.feedback.size() == 4);
    std::map<std::string, std::vector<std::string>> followers;
    for (std::size_t at = 1; at < events.size(); ++at) {
      if (events[at].session == events[at - 1].session) {
        followers[events[at - 1].item].push_back(events[at].item);
      }
    }
    return [followers](const RankingQuery<std::string>& query) {
      const auto found = followers.find(query.seen.back());
      return found == followers.end() ? std::vector<std::string>{"unknown"} : found->second;
    };
  };
  Workers workers({.threads = 1});
  const Evaluation popular = evaluate(split, PopularRanker(split), workers);
  CHECK(paired_difference(evaluate_host(data.items, split, train), popular).low > 0);
}

TEST_CASE("a host with integer ids may list entries with scores") {
  struct Entry {
    int item;
    double score;
  };
  const auto data = index_shop(std::vector<std::vector<int>>{{10, 30}, {30, 10}, {20, 30}});
  const auto train = [](const std::vector<Event<int>>& events) {
    CHECK(events.size() == 4);
    return [&events](const RankingQuery<int>& query) {
      CHECK(query.seen[0] == 20);
      return std::vector<Entry>{{events[0].item, 2}, {events[1].item, 1}};
    };
  };
  CHECK(evaluate_host(data.items, split_strangers(data.shop), train).mrr.mean == 0.5);
}

TEST_CASE("an evaluation's bad input is refused") {
  Workers workers({.threads = 1});
  const auto refuses = [&](const Split& split, const EvaluationOptions& options,
                           const char* cause) {
    CHECK_THROWS_WITH_AS(evaluate(split, &untidy, workers, options), Contains(cause), Error);
  };
  refuses({}, {}, "nothing to evaluate");
  refuses(two_queries(), {.k = 0}, "k must be at least 1");
  refuses(two_queries(), {.bootstrap = {.level = 95}}, "level must be between 0 and 1, not 95");
  refuses(two_queries(), {.bootstrap = {.resamples = 1'000'001}}, "resamples must be at most");
  CHECK_THROWS_WITH_AS(bootstrap_mean({}), Contains("no values"), Error);
  CHECK_THROWS_WITH_AS(bootstrap_mean(std::vector{std::nan("")}), Contains("finite"), Error);
}
