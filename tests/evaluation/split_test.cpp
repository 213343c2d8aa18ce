#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <shoprec/data/index_shop.hpp>
#include <shoprec/evaluation/simulator.hpp>
#include <shoprec/evaluation/split_halves.hpp>
#include <shoprec/evaluation/split_strangers.hpp>

using namespace shoprec;
using doctest::Contains;

namespace {

using Words = std::vector<std::string>;

/// A session whose items are letters, a minute apart. A digit is a category page.
struct Session {
  std::string user;
  double start;
  std::string items;
};

class Example {
 public:
  explicit Example(const std::vector<Session>& sessions) {
    std::vector<Event<>> events;
    for (const auto& [user, start, items] : sessions) {
      double time = start;
      for (const char item : items) {
        events.push_back({std::to_string(start),
                          {item},
                          time++,
                          item <= '9' ? "category" : "view",
                          user,
                          {{"views", 1}}});
      }
    }
    data_ = index_shop(events);
  }

  Shop& shop() { return data_.shop; }

  Words operator()(const SparseRows<Index>& rows) const {
    Words words(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (const Index item : rows[row]) words[row] += data_.items[item];
    }
    return words;
  }

 private:
  IndexedShop<std::string> data_;
};

Shop indexed_simulation() {
  const SimulatedShop shop({.events = 8000, .items = 100});
  return index_shop(shop.events(), shop.products()).shop;
}

}  // namespace

TEST_CASE("strangers: training ends when the first held-out visitor arrives") {
  Example example({{"old", 0, "ab"},
                   {"slow", 8, "abcde"},
                   {"new", 10, "1a2b3cd"},
                   {"old", 20, "ef"},
                   {"newer", 30, "f"},
                   {"newer", 40, "cba"},
                   {"new", 50, "ab"}});
  const Split visit = split_strangers(example.shop(), {.held_out = 0.5});
  CHECK(example(visit.training.baskets) == Words{"ab", "abc"});
  CHECK(example(visit.seen.baskets) == Words{"1a2b", "c"});
  CHECK(example(visit.wanted) == Words{"cd", "ba"});
  CHECK(visit.visitors == std::vector{no_index, no_index});
  CHECK(visit.seen.kind(0) == Kind::category);
  CHECK(visit.seen.times.back() == 40);

  const Split related =
      split_strangers(example.shop(), {.held_out = 0.5, .task = StrangerTask::related});
  CHECK(example(related.seen.baskets) == Words{"a", "c"});
  CHECK(example(related.wanted) == Words{"bcd", "ba"});
}

TEST_CASE("an item that cannot be recommended is seen but never wanted") {
  Example example({{"u", 0, "ab"}, {"v", 10, "abc"}, {"w", 20, "ab"}, {"x", 30, "ba"}});
  example.shop().catalogue.standing[1] = Standing::withdrawn;
  const Split split = split_strangers(example.shop(), {.held_out = 0.75});
  CHECK(example(split.seen.baskets) == Words{"a", "b"});
  CHECK(example(split.wanted) == Words{"c", "a"});
}

TEST_CASE("strangers: without times, the last rows are the newest") {
  const Shop shop = index_shop(std::vector<std::vector<int>>{{0, 1}, {1, 0}, {2, 3}}).shop;
  const Split split = split_strangers(shop);
  CHECK(split.training.baskets.values == std::vector<Index>{0, 1, 1, 0});
  CHECK(split.seen.baskets.values == std::vector<Index>{2});
  CHECK(split.wanted.values == std::vector<Index>{3});
}

TEST_CASE("strangers: nothing leaks from a simulated shop, also when the split is split again") {
  const Shop shop = indexed_simulation();
  const Split outer = split_strangers(shop);
  const std::set<Index> trained(outer.training.visitors.begin(), outer.training.visitors.end());
  CHECK(static_cast<double>(trained.size()) ==
        doctest::Approx(0.85 * static_cast<double>(shop.summary.visitors)).epsilon(0.002));
  CHECK(*trained.rbegin() + 1 == trained.size());  // Visitors are numbered as they arrive.
  for (const Split& split : {outer, split_strangers(outer.training, outer.standing)}) {
    REQUIRE(split.size() > 50);
    CHECK(std::ranges::max(split.training.times) <= std::ranges::min(split.seen.times));
  }
}

TEST_CASE("halves: each visitor's stream is cut in two by time") {
  Example example({{"one product", 0, "1a2"},
                   {"u", 10, "1a2b"},
                   {"same product", 20, "a"},
                   {"same product", 30, "a"},
                   {"pages last", 40, "ab123"},
                   {"pages first", 50, "123ab"},
                   {"u", 60, "a3c4bd5e6"},
                   {"overlap", 70, "abcd"},
                   {"overlap", 70.5, "ef"}});
  const Split split = split_halves(example.shop());
  CHECK(example(split.training.baskets) == Words{"1a2b", "a", "123a", "a3c", "ab", "e"});
  CHECK(split.training.visitors == std::vector<Index>{0, 1, 2, 0, 3, 3});
  CHECK(split.visitors == std::vector<Index>{0, 1, 2, 3});
  CHECK(example(split.seen.baskets) == Words{"1a2b3c", "a", "123a", "aeb"});
  CHECK(example(split.wanted) == Words{"de", "b", "b", "fcd"});
  CHECK(split.seen.feedback.at(0).values.at(1) == 2);  // u saw a in both sessions.
}

TEST_CASE("halves: where each basket is a visitor, a query names its basket of the training log") {
  Example example({{"u", 0, "a"}, {"v", 10, "bc"}, {"w", 20, "a"}, {"x", 30, "cab"}});
  const Split split = split_halves(example.shop());
  CHECK(example(split.training.baskets) == Words{"b", "ca"});
  CHECK(split.visitors == std::vector{split.training.visitor(0), split.training.visitor(1)});
}

TEST_CASE("a cap keeps a seeded choice of the queries, and all of the training") {
  const Shop shop = indexed_simulation();
  const Split all = split_halves(shop);
  const Split some = split_halves(shop, {.max_queries = 20});
  REQUIRE(some.size() == 20);
  CHECK(some.training.baskets == all.training.baskets);
  CHECK(std::ranges::includes(all.visitors, some.visitors));
  CHECK(some.visitors == split_halves(shop, {.max_queries = 20}).visitors);
  CHECK(some.visitors != split_halves(shop, {.max_queries = 20, .seed = 2}).visitors);
  CHECK(split_strangers(shop, {.max_queries = 7}).size() == 7);
}

TEST_CASE("a log too small to split gives no queries") {
  Example example({{"u", 0, "a"}});
  CHECK(split_strangers(example.shop()).size() == 0);
  CHECK(split_strangers(example.shop()).training.baskets.size() == 1);
  CHECK(split_halves(example.shop()).size() == 0);
  CHECK(split_strangers(Shop{}).size() == 0);
  CHECK(split_halves(Shop{}).size() == 0);
}

TEST_CASE("a split's bad options are refused") {
  const Shop shop = Example({{"u", 0, "ab"}}).shop();
  CHECK_THROWS_WITH_AS(split_strangers(shop, {.held_out = 1}), Contains("held_out"), Error);
  CHECK_THROWS_WITH_AS(split_halves(shop, {.max_queries = 0}), Contains("max_queries"), Error);
  CHECK_THROWS_WITH_AS(split_halves(shop.log, {}), Contains("standings for 0"), Error);
}
