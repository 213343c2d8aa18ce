#include <cstdint>
#include <iterator>
#include <limits>
#include <map>
#include <sstream>
#include <string_view>

#include <shoprec/shoprec.hpp>

#include "ranking/contract.hpp"

using namespace shoprec;
using namespace small_shop;
using doctest::Contains;

namespace {

template <class Session, class Item>
struct Line {
  Session session;
  Item item;
};

template <class Session, class Item>
std::istream& operator>>(std::istream& in, Line<Session, Item>& line) {
  return in >> line.session >> line.item;
}

/// A range that can be read only once.
template <class Element>
struct Cursor {
  std::istringstream text;

  auto begin() { return std::istream_iterator<Element>(text); }
  auto end() { return std::istream_iterator<Element>(); }
};

/// `a` goes with `b`, and `c` is sold alone.
template <class Item>
auto check_ids(Item a, Item b, Item c) {
  const std::vector<Line<int, Item>> log{{1, a}, {1, b}, {2, b}, {2, a}, {3, c}};
  auto shop = fit(log, {.method = Method::counts});
  static_assert(std::is_same_v<decltype(shop), Recommender<StoredId<Item>>>);
  const auto list = shop.related(a);
  REQUIRE(list.size() == 2);
  CHECK((list[0].item == b && list[1].item == c));
  CHECK(shop.recommend({a}) == list);
  CHECK(shop.recommend(std::array{a, c}).size() == 1);
  CHECK(shop.related(a, {}, [&](const auto& item) { return item != b; })[0].item == c);
  return shop;
}

}  // namespace

TEST_CASE("ids may be any kind of string") {
  check_ids<std::string>("mug", "tea", "jam");
  check_ids<std::string_view>("mug", "tea", std::string_view("m\0g", 3));
  const auto shop = check_ids<const char*>("mug", "tea", "jam");
  CHECK(ids_of(shop.recommend({"mug", "jam"})) == Ids{"tea"});
}

TEST_CASE("ids may be any kind of integer, and one that does not fit is unknown") {
  check_ids<std::uint64_t>(std::numeric_limits<std::uint64_t>::max(), 0, no_index);
  check_ids<std::int64_t>(std::numeric_limits<std::int64_t>::min(), -1, 1);
  CHECK_FALSE(check_ids<std::int8_t>(-128, 127, -1).knows(255U));
  const auto shop = check_ids<std::uint8_t>(44, 255, 0);
  CHECK(shop.related(44L)[0].item == 255);
  CHECK(shop.recommend(std::vector{256 + 44, -1}).unknown.size() == 2);
  CHECK_THROWS_WITH_AS((void)add_products(shop, std::vector<Product<int>>{{.item = 300}}),
                       Contains("300 does not fit"), Error);
}

TEST_CASE("integer ids get the lists that strings in the same order get") {
  std::vector<Line<std::string, int>> numbered;
  Events named;
  for (const Event<>& event : events()) {
    if (!offered().contains(event.item)) continue;
    numbered.push_back({event.session, number_of(event.item) - 50});
    named.push_back({event.session, event.item});
  }
  for (const Method method : methods) {
    const auto by_number = fit(numbered, {.method = method}).recommend({-10, 12});
    const List by_name = fit(named, {.method = method}).recommend({id(40), id(62)});
    REQUIRE(by_number.size() == by_name.size());
    for (std::size_t at = 0; at < by_name.size(); ++at) {
      CHECK(id(by_number[at].item + 50) == by_name[at].item);
      CHECK(by_number[at].score == by_name[at].score);
    }
  }
}

TEST_CASE("a log, a visit and a list to rank may be read only once") {
  const auto shop = fit(Cursor<Line<int, std::string>>{std::istringstream("1 mug 1 tea 2 jam")});
  const auto words = [](const char* text) { return Cursor<std::string>{std::istringstream(text)}; };
  CHECK(ids_of(shop.recommend(words("mug"))) == Ids{"tea", "jam"});
  CHECK(ids_of(shop.rank(words("mug"), words("jam tea"))) == Ids{"tea", "jam"});
}

TEST_CASE("baskets, pair counts and the host's own products are sources too") {
  struct Article {
    int item;
    std::map<std::string, std::string> attributes;
  };
  struct Pair {
    int item, related, count;
  };
  const std::vector<Article> articles{{1, {{"colour", "red"}}}, {2, {}}, {4, {{"colour", "red"}}}};
  const std::vector<Pair> pairs{{1, 2, 2}, {3, 1, 1}};
  for (const auto& shop :
       {fit(std::vector<std::vector<int>>{{1, 2}, {2, 1, 3}}, articles), fit(pairs, articles)}) {
    const auto list = shop.related(1, {.reasons = true});
    REQUIRE(list.size() == 2);
    CHECK((list[0].item == 2 && list[0].reason->count == 2));
    CHECK((list[1].item == 4 && list[1].reason->shared.size() == 1));
  }
  CHECK_THROWS_WITH_AS((void)fit(pairs, {.method = Method::factors}), Contains("needs a log"),
                       Error);
  CHECK_THROWS_AS((void)fit(std::vector<Pair>{}), Error);
}

TEST_CASE("the smallest logs train under every method") {
  Events singles;
  for (int session = 0; session < 400; ++session) singles.push_back({id(session), id(session % 9)});
  Products sold_out = products();
  for (Product<>& product : sold_out) product.available = false;
  for (const Method method : methods) {
    INFO(std::string(name_of(method)));
    const auto three = fit(Events{{"1", "mug"}, {"1", "tea"}, {"2", "jam"}}, {.method = method});
    check_list(three, three.related("mug"), {"tea", "jam"}, 10);
    const auto one = fit(Events{{"1", "mug"}}, {.method = method});
    check_list(one, one.related("mug"), {}, 10);
    check_list(one, one.recommend({}), {"mug"}, 10);
    const auto alone = fit(singles, {.method = method});
    CHECK(alone.related(id(0)).size() == (fills(alone) ? 8 : 0));
    CHECK(alone.related(id(0), {.significant = true}).empty());
    const auto closed = fit(events(), sold_out, {.method = method});
    CHECK(closed.related(id(0)).empty());
    CHECK(closed.recommend({}).empty());
    CHECK_THROWS_WITH_AS((void)fit(Events{}, {.method = method}), "the log has no events", Error);
  }
}

TEST_CASE("kinds and since train on those events alone") {
  Events bought = events();
  std::erase_if(bought, [](const Event<>& event) { return event.kind != "purchase"; });
  Events recent = events();
  std::erase_if(recent, [](const Event<>& event) { return event.time < 3000; });
  for (const Method method : methods) {
    INFO(std::string(name_of(method)));
    const auto check_same = [&](const FitOptions& options, const Events& chosen) {
      const auto shop = fit(events(), products(), options);
      const auto expected = fit(chosen, products(), {.method = method});
      for (int number = 0; number < size; number += 7)
        CHECK(shop.related(id(number)) == expected.related(id(number)));
      CHECK(shop.summary().other_kinds + shop.summary().too_old == events().size() - chosen.size());
    };
    check_same({.method = method, .kinds = {"purchase"}}, bought);
    check_same({.method = method, .since = 3000}, recent);
  }
}
