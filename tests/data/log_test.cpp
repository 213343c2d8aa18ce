#include <doctest/doctest.h>

#include <chrono>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <shoprec/data/index_shop.hpp>

using namespace shoprec;
using doctest::Contains;

namespace {

using Events = std::vector<Event<>>;
using Baskets = std::vector<std::vector<int>>;
using Words = std::vector<std::string>;

/// Each basket as the ids of its items, joined.
Words spelled(const IndexedShop<std::string>& data) {
  Words baskets(data.shop.log.baskets.size());
  for (std::size_t basket = 0; basket < baskets.size(); ++basket) {
    for (const Index item : data.shop.log.baskets[basket]) baskets[basket] += data.items[item];
  }
  return baskets;
}

std::vector<int> run_of(int count) {
  std::vector<int> items(static_cast<std::size_t>(count));
  std::iota(items.begin(), items.end(), 0);
  return items;
}

/// Like a database cursor: it cannot be copied or begun twice, and reuses the memory of its row.
class Cursor {
 public:
  struct Row {
    std::optional<long> user;
    std::string_view item;
  };
  struct Iterator {
    using value_type = Row;
    using difference_type = std::ptrdiff_t;
    Cursor* cursor;

    Row operator*() const {
      cursor->buffer_ = static_cast<char>('a' + cursor->row_);
      return {cursor->row_ / 2, cursor->buffer_};
    }
    Iterator& operator++() {
      ++cursor->row_;
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t) const { return cursor->row_ == 3; }
  };

  Cursor() = default;
  Cursor(const Cursor&) = delete;
  Iterator begin() {
    REQUIRE(row_ == 0);
    return {this};
  }
  std::default_sentinel_t end() { return {}; }

 private:
  int row_ = 0;
  std::string buffer_;
};

struct NoVisitor {
  int item;
};
static_assert(!LogSource<std::vector<NoVisitor>>);
static_assert(!LogSource<Words>);
static_assert(!LogSource<std::vector<std::vector<double>>>);

}  // namespace

TEST_CASE("baskets and their items stand by time, and items are numbered by id") {
  const auto data = index_shop(
      Events{{"late", "c", 30}, {"early", "b", 12}, {"late", "a", 20}, {"early", "c", 10}});
  CHECK(spelled(data) == Words{"cb", "ac"});
  CHECK(data.shop.log.baskets.values == std::vector<Index>{2, 1, 0, 2});
  CHECK(data.shop.log.times == std::vector<double>{10, 12, 20, 30});
  CHECK(data.shop.log.ordered);
  CHECK(data.shop.log.visitors.empty());
  CHECK(data.shop.log.kinds.empty());
}

TEST_CASE("repeats make one entry: the first time, the strongest kind and the total feedback") {
  const Log log = index_shop(Events{{"s", "a", 3, "view", "", {{"scroll", 4}}},
                                    {"s", "a", 2, "purchase"},
                                    {"s", "b", 5},
                                    {"s", "a", 1, "view", "", {{"scroll", 3}, {"mouse", 0}}}})
                      .shop.log;
  CHECK(log.times == std::vector<double>{1, 5});
  CHECK(log.kinds == std::vector{Kind::purchase, Kind::view});
  REQUIRE(log.feedback.size() == 2);
  CHECK(log.feedback[0].name == "mouse");
  CHECK(log.feedback[0].values[0] == 0);
  CHECK(log.feedback[1].values[0] == 7);
  CHECK(std::isnan(log.feedback[1].values[1]));
}

TEST_CASE("an event without a time gets its basket's first, or else the log's") {
  const auto data = index_shop(Events{{"1", "a", 9}, {"1", "b"}, {"2", "c", 4}, {"3", "d"}});
  CHECK(data.shop.log.times == std::vector<double>{4, 4, 9, 9});
}

TEST_CASE("with times, the order of the rows does not matter, even where most times are equal") {
  Random random(1);
  Events events;
  for (int row = 0; row < 2000; ++row) {
    const Index session = random.below(900);
    events.push_back({std::to_string(session),
                      std::to_string(random.below(6)),
                      random.below(3),
                      random.below(4) == 0 ? "cart" : "view",
                      std::to_string(session % 400),
                      {{random.below(2) == 0 ? "mouse" : "scroll", random.below(9)}}});
  }
  const Log first = index_shop(events).shop.log;
  random.shuffle(events);
  const Log second = index_shop(events).shop.log;
  CHECK(first.baskets == second.baskets);
  CHECK(first.times == second.times);
  CHECK(first.kinds == second.kinds);
  CHECK(first.visitors == second.visitors);
  CHECK(
      std::ranges::equal(first.feedback.at(0).values, second.feedback.at(0).values,
                         [](float a, float b) { return std::isnan(a) ? std::isnan(b) : a == b; }));
}

TEST_CASE("an export that sorts its baskets teaches no order") {
  Events events;
  for (int session = 0; session < 400; ++session) {
    for (const char* item : {"a", "b"}) events.push_back({std::to_string(session), item});
  }
  SUBCASE("without times") {}
  SUBCASE("with one time for a basket") {
    for (Event<>& event : events) event.time = std::stod(event.session);
  }
  const auto data = index_shop(events);
  CHECK_FALSE(data.shop.log.ordered);
  const auto as_exported = std::ranges::count(spelled(data), "ab");
  CHECK(as_exported > 160);  // 200, give or take four standard deviations.
  CHECK(as_exported < 240);
}

TEST_CASE("row order counts once 5% of consecutive pairs also occur reversed") {
  Baskets baskets{{2, 1}, {1, 2}};
  for (int item = 10; baskets.size() < 40; item += 2) baskets.push_back({item, item + 1});
  const Log log = index_shop(baskets).shop.log;
  CHECK(log.ordered);
  CHECK(log.baskets[0][0] == 1);
  CHECK(log.baskets[1][0] == 0);
  baskets.push_back({500, 501});
  CHECK_FALSE(index_shop(baskets).shop.log.ordered);
}

TEST_CASE("two users who both have a session 1 do not share a basket") {
  const auto data = index_shop(Events{{"1", "a", 1, "", "u"},
                                      {"1", "b", 2, "", "v"},
                                      {"2", "c", 3, "", "u"},
                                      {"1", "d", 4, "", "v"}});
  CHECK(spelled(data) == Words{"a", "bd", "c"});
  CHECK(data.shop.log.visitors == std::vector<Index>{0, 1, 0});
  CHECK(data.shop.summary.visitors == 2);
}

TEST_CASE("signing in keeps the basket, and without a session a user's history is one") {
  const auto data = index_shop(Events{
      {"s", "a", 1}, {"s", "b", 2, "", "u"}, {"", "c", 3, "", "v"}, {"", "d", 400, "", "v"}});
  CHECK(spelled(data) == Words{"ab", "cd"});
}

TEST_CASE("kinds and a start time choose the events, and the rest are tallied") {
  const Events events{{"1", "a", 1, "Order"}, {"1", "b", 5, "view"},   {"1", "c", 5, "purchase"},
                      {"1", "d", 6, "Order"}, {"1", "e", 7, "refund"}, {"1", "f", {}, "Order"}};
  CHECK(index_shop(events).shop.summary.entries == 5);
  CHECK(index_shop(events, {.kinds = {"ORDER"}}).shop.summary.entries == 3);
  const auto data = index_shop(events, {.kinds = {"purchase"}, .since = 5});
  CHECK(spelled(data) == Words{"cd"});
  CHECK(data.items.size() == 2);
  CHECK(data.shop.summary.events == 6);
  CHECK(data.shop.summary.no_interest == 1);
  CHECK(data.shop.summary.other_kinds == 1);
  CHECK(data.shop.summary.too_old == 2);
}

TEST_CASE("a kind's name reads back, and leaving the cart is no interest") {
  for (const Kind kind : {Kind::none, Kind::category, Kind::view, Kind::cart, Kind::purchase}) {
    CHECK(kind_of(name_of(kind)) == kind);
  }
  CHECK(kind_of("Add to cart") == Kind::cart);
  CHECK(kind_of("remove_from_cart") == Kind::none);
}

TEST_CASE("a crawler's basket is set aside and reported") {
  Baskets baskets;
  const auto add_shoppers = [&](int count, int items) {
    for (int i = 0; i < count; ++i) baskets.push_back({i % items, (i + 1) % items});
  };
  int shopper = 0;
  SUBCASE("over 90% of the items") {
    add_shoppers(200, 200);
    shopper = 180;
  }
  SUBCASE("over 2,000 items") {
    for (int item = 0; item < 3000; item += 10) baskets.push_back({item + 2001, item + 2002});
    shopper = 2000;
  }
  SUBCASE("more pairs than all the shoppers together") {
    add_shoppers(11'175, 1000);  // 150 items make 11,175 pairs.
    shopper = 150;
  }
  baskets.push_back(run_of(shopper));
  CHECK(index_shop(baskets).shop.summary.crawlers == 0);
  baskets.back() = run_of(shopper + 1);
  const Shop shop = index_shop(baskets).shop;
  CHECK(shop.summary.crawlers == 1);
  CHECK(shop.summary.crawler_events == shopper + 1);
  CHECK(shop.log.baskets.size() == baskets.size() - 1);
}

TEST_CASE("in a tiny shop a basket may hold everything") {
  CHECK(index_shop(Baskets{run_of(100), {}, {1}}).shop.summary.baskets == 2);
}

TEST_CASE("a source is read once, and no view into it is kept") {
  const auto data = index_shop(Cursor());
  const Words baskets = spelled(data);
  REQUIRE(baskets.size() == 2);
  CHECK(std::set<std::string>{"ab", "ba"}.contains(baskets[0]));
  CHECK(baskets[1] == "c");
}

TEST_CASE("a host's own types: integer ids, a time point, a Kind and one number of feedback") {
  using std::chrono::milliseconds;
  struct Row {
    std::uint64_t session;
    std::int16_t item;
    std::chrono::sys_time<milliseconds> time;
    Kind kind;
    int feedback;
  };
  const std::chrono::sys_time<milliseconds> start(milliseconds(1500));
  const IndexedShop<std::int16_t> data = index_shop(
      std::vector<Row>{{0, 7, start, Kind::cart, 3}, {1ULL << 32U, -7, start, Kind::view, 4}});
  CHECK(data.shop.log.baskets.size() == 2);
  CHECK(data.shop.log.times == std::vector{1.5, 1.5});
  CHECK(data.shop.log.feedback.at(0).name == "feedback");
  CHECK(data.items.find(-7) == 0);
  CHECK(data.items.find(7U) == 1);
  CHECK(data.items.find(65'536 + 7) == no_index);
}

TEST_CASE("a subset keeps each entry's data and each basket's visitor") {
  const Log log = index_shop(Events{{"1", "a", 1, "view", "u"},
                                    {"2", "b", 2, "view", "v"},
                                    {"2", "c", 3, "cart", "v", {{"mouse", 8}}},
                                    {"3", "a", 4, "view", "u"}})
                      .shop.log;
  const Log part = subset(log, [](Index, Index entry) { return entry >= 2; });
  CHECK(part.baskets == SparseRows<Index>{{0, 1, 2}, {2, 0}});
  CHECK(part.visitors == std::vector<Index>{1, 0});
  CHECK(part.times == std::vector<double>{3, 4});
  CHECK(part.kind(0) == Kind::cart);
  CHECK(part.feedback.at(0).values.at(0) == 8);
  CHECK(basket_counts(part) == std::vector<std::uint32_t>{1, 0, 1});
}

TEST_CASE("a bad log is refused with the cause") {
  const auto refuses = [](const Events& events, const char* cause, const LogOptions& options = {}) {
    CHECK_THROWS_WITH_AS(index_shop(events, options), Contains(cause), Error);
  };
  const double nan = std::numeric_limits<double>::quiet_NaN();
  refuses({}, "no events");
  refuses({{"", "a"}}, "neither a session nor a user");
  refuses({{"s", ""}}, "id is empty");
  refuses({{"s", std::string(4097, 'x')}}, "longer than 4096 bytes");
  refuses({{"s", "a", nan}}, "time is nan");
  refuses({{"s", "a", 1, "", "", {{"scroll", nan}}}}, "'scroll' is nan");
  refuses({{"s", "a", 1, "", "", {{"scroll", 1e300}}}}, "'scroll' is 1e+300");
  refuses({{"s", "a"}}, "the log has no times", {.since = 1});
  refuses({{"s", "a", 1}}, "since must be a finite time", {.since = nan});
  refuses({{"s", "a", 1}}, "1 are before the start time", {.since = 2});
  refuses({{"s", "a"}}, "1 are of other kinds", {.kinds = {"purchase"}});
  refuses({{"s", "a"}}, "no event is of the kind 'purchse'", {.kinds = {"view", "purchse"}});
  Events wide{{"s", "a"}};
  for (int kind = 0; kind < 65; ++kind) wide[0].feedback.emplace_back(std::to_string(kind), 1);
  refuses(wide, "limited to 64 kinds of feedback");
  CHECK_THROWS_WITH_AS(index_shop(Baskets{run_of(500)}), Contains("as a crawler's does"), Error);
}
