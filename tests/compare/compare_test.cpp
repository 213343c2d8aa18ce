#include <doctest/doctest.h>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <shoprec/compare.hpp>
#include <shoprec/evaluation/evaluate_host.hpp>
#include <shoprec/evaluation/simulator.hpp>
#include <shoprec/recommender.hpp>

using namespace shoprec;
using doctest::Approx;
using doctest::Contains;
using Names = std::vector<std::string>;

namespace {

IndexedShop<std::string> simulated(std::size_t events, bool categories = true) {
  const SimulatedShop shop({.events = events, .items = 120, .categories = categories});
  IndexedShop<std::string> indexed = index_shop(shop.events(), shop.products());
  std::vector<Kind>& kinds = indexed.shop.log.kinds;  // So small a log has hardly any purchases.
  kinds.resize(indexed.shop.log.baskets.values.size(), Kind::view);
  for (std::size_t entry = 0; entry < kinds.size(); entry += 10) {
    if (kinds[entry] == Kind::view) kinds[entry] = Kind::purchase;
  }
  return indexed;
}

CompareOptions quick(Protocol protocol) {
  CompareOptions options{.protocol = protocol, .fit = {.threads = 1}, .max_queries = 35};
  options.bootstrap.resamples = 100;
  options.variants.passes = 3;
  options.fit.factors = {.factors = 8, .passes = 3, .negatives = 16};
  return options;
}

Names names_of(const std::vector<MethodResult>& results) {
  Names names;
  for (const MethodResult& result : results) names.push_back(result.method);
  return names;
}

void check_same(const std::vector<MethodResult>& a, const std::vector<MethodResult>& b) {
  REQUIRE(names_of(a) == names_of(b));
  for (std::size_t at = 0; at < a.size(); ++at) {
    CAPTURE(a[at].method);
    CHECK(a[at].ndcg.mean == b[at].ndcg.mean);
    CHECK(a[at].ndcg.low == b[at].ndcg.low);
  }
}

}  // namespace

TEST_CASE("strangers sets every method against popular, as a Recommender would answer") {
  const auto [items, shop] = simulated(4000);
  CompareOptions options = quick(Protocol::strangers);
  const Comparison comparison = compare_methods(shop, options);
  REQUIRE(names_of(comparison.methods) == Names{"popular", "counts", "factors", "paper", "auto"});
  CHECK(comparison.queries == 35);
  CHECK(comparison.with_unvisited.empty());
  CHECK(comparison.find("baseline") == nullptr);
  const MethodResult& popular = comparison.methods[0];
  for (const MethodResult& result : std::span(comparison.methods).subspan(1)) {
    REQUIRE(result.differences.size() == 1);
    CHECK(result.differences[0].against == "popular");
    CHECK(result.differences[0].ndcg.mean == Approx(result.ndcg.mean - popular.ndcg.mean));
    CHECK(result.ndcg.mean == result.evaluation.ndcg.mean);
  }
  CHECK(comparison.find("auto")->differences[0].ndcg.low > 0);

  const Split split = split_strangers(shop, {.max_queries = 35});
  options.fit.method = Method::factors;
  const Recommender served(items, train(split.training, shop.catalogue, {}, options.fit));
  const std::vector<Event<>> seen = events_of(split.seen, items);
  Workers workers({.threads = 1});
  const auto ranker = [&](const RankingQuery<>& query) {
    std::vector<Index> list;
    for (const auto& entry :
         served.recommend(std::span(seen).subspan(query.first_entry, query.seen.size())))
      list.push_back(served.ids().find(entry.item));
    return list;
  };
  CHECK(evaluate(split, ranker, workers).ndcg.mean ==
        Approx(comparison.find("factors")->ndcg.mean));
}

TEST_CASE("halves runs all eight variants over the whole ranking, with both losses") {
  const Comparison comparison = compare_methods(simulated(4000).shop, quick(Protocol::halves));
  Names names{"baseline",
              "categories",
              "feedback",
              "categories+feedback",
              "attributes",
              "categories+attributes",
              "feedback+attributes",
              "categories+feedback+attributes"};
  CHECK(names_of(comparison.with_unvisited) == names);
  names.insert(names.begin(), "popular");
  names.emplace_back("auto");
  REQUIRE(names_of(comparison.methods) == names);
  for (std::size_t at = 0; at < names.size(); ++at) {
    const MethodResult& result = comparison.methods[at];
    CAPTURE(result.method);
    CHECK(result.ndcg.mean == result.evaluation.whole_ndcg.mean);
    CHECK(result.evaluation.presence_curve.size() == 100);
    CHECK(result.evaluation.by_size.size() > 1);
    for (const QueryScore& score : result.evaluation.scores) CHECK(score.whole_ndcg > 0);
    REQUIRE(result.differences.size() == at);
    for (const auto& [against, ndcg] : result.differences) {
      CHECK(ndcg.mean != 0);
      CHECK(ndcg.mean == Approx(result.ndcg.mean - comparison.find(against)->ndcg.mean));
    }
  }
}

TEST_CASE("halves leaves out the variants that a log has nothing for") {
  const SimulatedShop shop({.events = 600, .items = 40, .categories = false});
  Shop plain = index_shop(shop.events()).shop;
  plain.log.kinds.clear();
  CompareOptions options = quick(Protocol::halves);
  options.unvisited = 0;
  options.variants.learning_rate = 100;  // It diverges, and is lowered.
  const Comparison comparison = compare_methods(plain, options);
  CHECK(names_of(comparison.methods) == Names{"popular", "baseline", "auto"});
  CHECK(comparison.with_unvisited.empty());
}

TEST_CASE("kinds and feedback in the held-out halves reach no method") {
  Shop shop = simulated(1500, false).shop;
  shop.log.visitors.clear();
  const CompareOptions options = quick(Protocol::halves);
  const Comparison before = compare_methods(shop, options);
  REQUIRE(before.find("feedback") != nullptr);
  for (std::size_t basket = 0; basket < shop.log.baskets.size(); ++basket) {
    const Index last = shop.log.baskets.starts[basket + 1] - 1;
    shop.log.kinds[last] = Kind::purchase;
    for (FeedbackColumn& column : shop.log.feedback) column.values[last] = 0;
  }
  const Comparison after = compare_methods(shop, options);
  check_same(before.methods, after.methods);
  check_same(before.with_unvisited, after.with_unvisited);
}

TEST_CASE("without a catalogue, no method knows of an item that only held-out visitors saw") {
  std::vector<Event<int>> events;
  for (int visit = 0; visit < 20; ++visit) {
    events.push_back({std::to_string(visit), 1, visit});
    events.push_back({std::to_string(visit), visit < 17 ? 2 : 3, visit + 0.5});
  }
  const Comparison comparison = compare_methods(index_shop(events).shop);
  CHECK(comparison.queries == 3);
  CHECK(comparison.training_entries == 34);
  for (const MethodResult& result : comparison.methods) CHECK(result.ndcg.mean == 0);
}

TEST_CASE("a comparison is the same at any thread count" * doctest::test_suite("threads")) {
  const Shop shop = simulated(1000, false).shop;
  CompareOptions options = quick(Protocol::halves);
  options.unvisited = 0;
  const Comparison one = compare_methods(shop, options);
  options.fit.threads = 3;
  check_same(one.methods, compare_methods(shop, options).methods);
}

TEST_CASE("a log with nothing to hold out, and a wrong option, are named") {
  const Shop singles = index_shop(std::vector<std::vector<int>>{{1}, {2}, {1}}).shop;
  CHECK_THROWS_WITH_AS((void)compare_methods(singles), Contains("too small"), Error);
  CHECK_THROWS_WITH_AS((void)compare_methods(singles, {.protocol = Protocol::halves}),
                       Contains("too small"), Error);
  const Shop pairs = index_shop(std::vector<std::vector<int>>(9, {1, 2})).shop;
  CHECK_THROWS_WITH_AS((void)compare_methods(pairs, {.k = 0}), Contains("k must"), Error);
  CHECK_THROWS_WITH_AS((void)compare_methods(pairs, {.held_out = 1}), Contains("held_out"), Error);
  CHECK_THROWS_WITH_AS((void)compare_methods(pairs, {.protocol = Protocol::halves, .variants = {}}),
                       Contains("learned"), Error);
}
