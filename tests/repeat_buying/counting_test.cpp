#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include <shoprec/repeat_buying/co_occurrence_counter.hpp>
#include <shoprec/repeat_buying/index_pairs.hpp>

#include "brute_force.hpp"

namespace {

using namespace shoprec;
using brute_force::Triple;
using brute_force::Visit;
using doctest::Contains;
using Baskets = std::vector<std::vector<std::string>>;
using Table = std::vector<Triple>;

static_assert(PairCountSource<Table>);
static_assert(!std::is_constructible_v<PairRows, Log>);

}  // namespace

TEST_CASE("a counter answers in the host's ids, and repeats in a basket count once") {
  const CoOccurrenceCounter counter(
      Baskets{{"tea", "mug", "tea"}, {"mug", "tea", "jam"}, {}, {"tea", "cup"}, {"pot"}});
  const CoOccurrences<std::string> counts = counter.count();
  CHECK(counts.partners("tea") ==
        CoOccurrences<std::string>::Row{{"mug", 2}, {"cup", 1}, {"jam", 1}});
  CHECK(counts.baskets("tea") == 3);
  CHECK(counts.count("mug", "tea") == 2);
  CHECK(counts.count("mug", "cup") == 0);
  CHECK(counts.partners("pot").empty());
  CHECK(counts.partners("unknown").empty());
  CHECK(counts.count("tea", "unknown") + counts.baskets("unknown") == 0);
}

TEST_CASE("counts agree with brute force, in sparse rows and in full ones") {
  for (const int items : {5, 90, 3000}) {
    const auto log = brute_force::random_log(items, 700, items);
    const auto counts = CoOccurrenceCounter(log).count();
    std::map<int, CoOccurrences<int>::Row> rows;
    for (const auto& [pair, together] : brute_force::count_pairs(log)) {
      REQUIRE(counts.count(pair.first, pair.second) == together.count);
      auto& row = rows[pair.first];
      if (pair.first != pair.second) row.push_back({pair.second, together.count});
    }
    std::atomic<std::size_t> right = 0;
    const auto compare = [&](int item, const CoOccurrences<int>::Row& row) {
      right += std::ranges::is_permutation(row, rows.at(item)) ? 1 : 0;
    };
    counts.for_each_row(compare, {.threads = 3});
    CHECK(right == rows.size());
  }
}

TEST_CASE("batches and merged counters give the same as counting at once") {
  auto log = brute_force::random_log(4, 1500, 200);
  Random(1).shuffle(log);  // Sessions and users now span the batches.
  const std::span<const Visit> all(log);
  CoOccurrenceCounter<int> left;
  left.add(all.subspan(2000));
  CoOccurrenceCounter<int> right(all.first(700));
  right.add(all.subspan(700, 1300));
  left.merge(right);

  const auto indexed = index_shop(log);
  Workers workers;
  const RepeatBuyingModel at_once = fit_repeat_buying(PairRows(indexed.shop.log), {}, workers);
  const auto counts = left.count();
  CHECK_FALSE(at_once.significant.values.empty());
  CHECK(counts.fit() == at_once);
  CHECK(counts.items().ids.list() == indexed.items.ids.list());
}

TEST_CASE("plain baskets stay apart, and earlier counts do not change") {
  CoOccurrenceCounter<> counter(Baskets{{"a", "b"}});
  const auto before = counter.count();
  counter.add(Baskets{{"c", "b"}});
  counter.add(std::vector<Event<>>{{.session = "0", .item = "d"}, {.session = "0", .item = "b"}});
  counter.merge(counter);
  CHECK(counter.count().partners("b") ==
        CoOccurrences<std::string>::Row{{"a", 2}, {"c", 2}, {"d", 1}});
  CHECK(counter.count().count("a", "c") == 0);
  CHECK(before.baskets("b") == 1);
}

TEST_CASE("a user's history is one basket, whatever the type of the id in each batch") {
  struct Row {
    std::optional<long> session;
    std::optional<long> user;
    int item;
  };
  CoOccurrenceCounter counter(std::vector<Row>{{{}, 7, 1}, {3, {}, 2}});
  counter.add(std::vector<Event<int>>{{.item = 4, .user = "7"}});
  CHECK(counter.count().partners(1) == CoOccurrences<int>::Row{{4, 1}});
}

TEST_CASE("a counter keeps only the events that count") {
  const std::vector<Event<int>> events{{.session = "s", .item = 1, .time = 5, .kind = "purchase"},
                                       {.session = "s", .item = 2, .time = 6, .kind = "purchase"},
                                       {.session = "s", .item = 3, .time = 7, .kind = "view"},
                                       {.session = "s", .item = 4, .time = 1, .kind = "purchase"}};
  const CoOccurrenceCounter counter(events, {.kinds = {"purchase"}, .since = 2});
  CHECK(counter.count().partners(1) == CoOccurrences<int>::Row{{2, 1}});
}

TEST_CASE("a crawler's basket is judged against all batches") {
  std::vector<std::vector<int>> crawl{std::vector<int>(150)};
  std::iota(crawl[0].begin(), crawl[0].end(), 0);
  CoOccurrenceCounter counter(crawl);
  counter.add(std::vector<std::vector<int>>{{1, 2}});
  const auto counts = counter.count();
  CHECK(counts.summary().crawlers == 1);
  CHECK(counts.partners(1) == CoOccurrences<int>::Row{{2, 1}});
}

TEST_CASE("a batch with bad input adds nothing") {
  CoOccurrenceCounter<> counter;
  CHECK_THROWS_WITH_AS((void)counter.count(), Contains("no events"), Error);
  counter.add(Baskets{{"a", "b"}});
  CHECK_THROWS_WITH_AS(counter.add(Baskets{{"a", "c"}, {""}}), Contains("id is empty"), Error);
  CHECK_THROWS_WITH_AS(counter.add(std::vector<Event<>>{{.item = "c"}}), Contains("neither"),
                       Error);
  CHECK_THROWS_WITH_AS(counter.add(Baskets{{"c"}}, {.since = 1}), Contains("plain"), Error);
  CHECK(counter.size() == 2);
  CHECK(counter.count().items().size() == 2);
}

TEST_CASE("a table of pairs gives the same model as counting locally") {
  auto log = brute_force::random_log(6, 1500, 300);
  for (Visit& visit : log) visit.user = visit.session;
  Table table;
  for (const auto& [pair, together] : brute_force::count_pairs(log)) {
    const auto [a, b] = pair;
    if (a != b && (a < b) == ((a + b) % 2 == 0)) continue;  // Either direction will do.
    table.push_back({a, b, 1});
    table.push_back({a, b, together.count - 1.0});
  }
  Random(2).shuffle(table);

  const auto pairs = index_pairs(table);
  const auto local = CoOccurrenceCounter(log).count();
  Workers workers;
  CHECK(fit_repeat_buying(pairs.rows, {}, workers) == local.fit());
  CHECK(pairs.rows.baskets() == local.rows().baskets());
  CHECK(pairs.items.ids.list() == local.items().ids.list());
  CHECK(pairs.summary.events == table.size());
  CHECK(pairs.summary.entries == local.summary().entries);
}

TEST_CASE("an item without its own row is in as few baskets as its pairs allow") {
  const auto pairs = index_pairs(Table{{1, 2, 5}, {1, 3, 7}, {3, 3, 9}});
  CHECK(pairs.rows.baskets() == std::vector<std::uint32_t>{7, 5, 9});
}

TEST_CASE("counts in the billions are fitted at once") {
  Table table;
  for (int item = 1; item <= 400; ++item) table.push_back({0, item, 1e7 * item});
  Workers workers;
  const RepeatBuyingModel model = fit_repeat_buying(index_pairs(table).rows, {}, workers);
  CHECK(model.totals[0] == 802'000'000'000);
  CHECK(model.histograms[0].back() == HistogramBin{4'000'000'000, 1});
}

TEST_CASE("variants in a table count for their product, whatever their direction") {
  const std::vector<Product<int>> products{{.item = 1, .aliases = {10, 30}}, {.item = 50}};
  const auto pairs = index_pairs(
      Table{{10, 20, 2}, {20, 30, 3}, {10, 30, 1}, {10, 10, 4}, {20, 20, 6}, {30, 30, 4}},
      products);
  CHECK(pairs.items.ids.list() == std::vector{1, 20, 50});
  CHECK(pairs.rows.count(0, 1) == 5);
  CHECK(pairs.rows.totals() == std::vector<std::uint64_t>{5, 5, 0});
  CHECK(pairs.catalogue.standing ==
        std::vector{Standing::offered, Standing::withdrawn, Standing::offered});
  CHECK(std::vector{pairs.summary.items, pairs.summary.listed, pairs.summary.products} ==
        std::vector<std::uint64_t>{2, 1, 2});
}

TEST_CASE("a bad table is refused with the pair and the cause") {
  const auto refuses = [](const Table& table, const char* cause) {
    CHECK_THROWS_WITH_AS(index_pairs(table), Contains(cause), Error);
  };
  refuses({{7, 8, 1}, {8, 7, 1}}, "(7, 8) comes in both directions");
  refuses({{7, 8, -1}}, "(7, 8) is -1, not a whole number");
  refuses({{7, 8, 1.5}}, "is 1.5, not a whole number");
  refuses({{7, 8, std::nan("")}}, "not a whole number");
  refuses({{7, 8, 5e9}}, "not a whole number");
  refuses({{7, 8, 3e9}, {7, 8, 3e9}}, "(7, 8) add up to more than");
  refuses({{7, 8, 5}, {8, 8, 4}}, "8 is in only 4");
  CHECK_THROWS_AS((void)PairTable(2, {}).merged(std::vector<Index>{0, 1}, 1), Error);
  refuses({}, "no count above 0");
  refuses({{7, 8, 0}}, "no count above 0");
  CHECK_THROWS_WITH_AS(index_pairs(Table{{7, 8, 1}}, std::vector<Product<int>>{{.item = 1}}),
                       Contains("lists none"), Error);
  CHECK_THROWS_WITH_AS(PairTable(2, std::vector<PairCount>{{0, 2, 1}}), Contains("outside"), Error);
}
