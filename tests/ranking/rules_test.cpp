#include <rapidcheck.h>

#include <map>
#include <string_view>

#include "contract.hpp"

using namespace shoprec;
using small_shop::Shop;
using namespace small_shop;
using doctest::Contains;

namespace {

template <class Test>
IdSet offered_where(const Test& test) {
  IdSet ids = offered();
  std::erase_if(ids, [&](const std::string& item) { return !test(number_of(item)); });
  return ids;
}

/// Stored lists, candidates, bestsellers, the host's own list, and significant pairs.
template <class Filter = AnyItem>
void check_every_path(const Shop& shop, const IdSet& passing, const Filter& filter = {}) {
  const Ids seen{id(40), id(62)};
  for (const std::size_t k : {3, 10, 200}) {
    CAPTURE(k);
    const ListOptions options{.count = k};
    const IdSet eligible = without(passing, seen);
    check_list(shop, shop.related(id(40), options, filter), without(passing, {id(40)}), k);
    check_list(shop, shop.recommend(seen, options, filter), eligible, k);
    check_list(shop, shop.recommend({}, options, filter), passing, k);
    check_list(shop, shop.rank(seen, offered(), options, filter), eligible, k);
    check_list(shop, shop.recommend_each(std::vector<Ids>{seen}, options, filter)[0], eligible, k);
    for (const auto& entry : shop.recommend(seen, {.count = k, .significant = true}, filter))
      CHECK(eligible.contains(entry.item));
  }
}

int pick(int bound) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, bound)); }

Ids pick_ids(int most) {
  Ids ids(pick(most + 1));
  for (std::string& item : ids) item = id(pick(size + 2));
  return ids;
}

/// A list by the contract alone: the pins, then the whole ranking, less what the rules take out.
Ids by_brute_force(const Shop& shop, const Rules<std::string>& rules, const Ids& seen,
                   std::size_t k) {
  const auto has = [](const Ids& ids, const std::string& item) {
    return std::ranges::count(ids, item) > 0;
  };
  IdSet open = without(without(offered(), seen), rules.exclude);
  std::erase_if(open, [&](const auto& item) { return rules.only && !has(*rules.only, item); });
  const auto applies = [&](const std::string& item) { return has(seen, item) && shop.knows(item); };
  for (const auto& [item, related] : rules.blocks) {
    if (applies(item)) open.erase(related);
  }
  Ids list;
  std::map<int, std::size_t> of_brand;
  const auto take = [&](const std::string& item) {
    if (list.size() == k || open.erase(item) == 0) return;
    list.push_back(item);
    ++of_brand[brand(number_of(item))];
  };
  for (const auto& [item, related] : rules.pins) {
    if (applies(item)) take(related);
  }
  for (const auto& entry : shop.rank(seen, offered())) {
    if (rules.caps.empty() || of_brand[brand(number_of(entry.item))] < rules.caps[0].most)
      take(entry.item);
  }
  return list;
}

}  // namespace

TEST_CASE("every kind of filter applies before the list is cut, on every path") {
  const IdSet even = offered_where([](int number) { return number % 2 == 0; });
  const IdSet odd = offered_where([](int number) { return number % 2 == 1; });
  for_each_method([&](const Shop& shop) {
    check_every_path(shop, even, [&](const std::string& item) { return even.contains(item); });
    check_every_path(shop, even, [](std::string_view item) { return item.back() % 2 == 0; });
    check_every_path(shop, {}, [](const auto&) { return false; });
    check_every_path(shop.with({.only = Ids(even.begin(), even.end())}), even);
    check_every_path(shop.with({.only = Ids{}}), {});
    check_every_path(shop.with({.only = Ids{marked_page, id(unavailable), "variant-9"}}), {id(9)});
    check_every_path(shop.with({.exclude = {odd.begin(), odd.end()}}), even);
    check_every_path(shop.with({.where = {{"BRAND", {"b2", "B5", "none"}}}}),
                     offered_where([](int n) { return brand(n) == 2 || brand(n) == 5; }));
    check_every_path(shop.with({.where = {{"price", {"47"}}}}),
                     offered_where([](int n) { return price(n) == 47; }));
    check_every_path(shop.with({.where = {{.name = "price", .at_least = 47, .at_most = 84},
                                          {"department", {"D0"}}}}),
                     offered_where([](int n) {
                       return price(n) >= 47 && price(n) <= 84 && department(n) == 0;
                     }));
  });
}

TEST_CASE("a filter that leaves seven items of a large catalogue gets those seven") {
#ifdef __OPTIMIZE__
  constexpr int items = 50'000;
#else
  constexpr int items = 1500;
#endif
  Products catalogue;
  IdSet all;
  for (int number = 0; number < items; ++number) {
    catalogue.push_back(
        {.item = id(number), .attributes = {{"shelf", number % 201 == 200 ? "top" : "low"}}});
    if (number != 40) all.insert(id(number));
  }
  const IdSet seven{id(7), id(41), id(130), id(800), id(items / 2), id(items - 2), id(items - 1)};
  const auto is_one = [&](const std::string& item) { return seven.contains(item); };
  for (const Method method : methods) {
    const Shop shop = trained(events(), catalogue, {.method = method});
    check_every_path(shop.with({.only = Ids{id(7), id(41)}}), {id(7), id(41)});
    const List allowed = shop.with({.only = Ids(seven.begin(), seven.end())}).related(id(40));
    check_list(shop, allowed, seven, 10);
    CHECK(shop.related(id(40), {}, is_one) == allowed);
    check_list(shop, shop.recommend({id(40), id(62)}, {}, is_one), seven, 10);
    check_list(shop, shop.recommend({}, {}, is_one), seven, 10);
    check_list(shop, shop.related(id(40), {.count = 300}), all, 300);
    // All but a few have one value, so only a scan finds what the cap still admits.
    if (fills(shop))
      CHECK(shop.with({.caps = {{"shelf", 7}}}).related(id(40), {.count = 20}).size() == 14);
  }
}

TEST_CASE("pins lead in the order given, unless a block or a filter takes them out") {
  const Rules<std::string> rules{.exclude = {id(91)},
                                 .pins = {{id(62), id(99)},
                                          {id(40), id(90)},
                                          {id(40), id(91)},
                                          {id(40), id(92)},
                                          {id(40), id(unavailable)},
                                          {id(40), id(40)},
                                          {id(40), "nothing"},
                                          {id(40), id(99)}},
                                 .blocks = {{id(62), id(92)}, {id(40), id(41)}}};
  for_each_method([&](const Shop& plain) {
    const Shop shop = plain.with(rules);
    const auto pinned = [](List list) {
      std::erase_if(list.entries, [](const auto& entry) { return entry.basis != Basis::pinned; });
      return ids_of(list);
    };
    check_list(shop, shop.related(id(40)), without(offered(), {id(40), id(41), id(91)}), 10);
    CHECK(pinned(shop.related(id(40))) == Ids{id(90), id(92), id(99)});
    CHECK(ids_of(shop.related(id(40), {.count = 2})) == Ids{id(90), id(92)});
    CHECK(pinned(shop.recommend({id(40), id(62)}, {.significant = true})) == Ids{id(99), id(90)});
    CHECK(pinned(shop.rank({id(40)}, {id(5), id(92)})) == Ids{id(92)});
    CHECK(
        pinned(shop.related(id(62), {}, [](const auto& item) { return item != id(99); })).empty());
    CHECK(Ids(shop.unknown_in_rules().begin(), shop.unknown_in_rules().end()) == Ids{"nothing"});
    CHECK(plain.rules() == nullptr);
    CHECK(shop.with({}).related(id(40)) == plain.related(id(40)));
  });
}

TEST_CASE("a cap limits the items of one value, and pins count towards it") {
  for_each_method([](const Shop& plain) {
    const Shop shop = plain.with(
        {.pins = {{id(40), id(0)}, {id(40), id(1)}, {id(40), id(2)}}, .caps = {{"department", 2}}});
    for (const std::size_t k : {6, 50}) {
      const List list = shop.related(id(40), {.count = k});
      std::map<int, int> counts;
      for (const auto& entry : list) ++counts[department(number_of(entry.item))];
      for (const auto& [value, count] : counts) CHECK((value == 0 ? count == 3 : count <= 2));
      if (fills(shop)) CHECK(list.size() == std::min<std::size_t>(k, 3 + 5 * 2));
    }
  });
}

TEST_CASE("a rule that cannot be meant is refused with the cause") {
  const auto refuses = [](const Rules<std::string>& rules, const char* cause) {
    CHECK_THROWS_WITH_AS((void)trained(Method::counts).with(rules), Contains(cause), Error);
  };
  refuses({.where = {{"colour", {"red"}}}}, "no attribute 'colour'; it has brand, department");
  refuses({.caps = {{"colour", 1}}}, "no attribute 'colour'");
  refuses({.caps = {{"brand", 0}}}, "at least 1");
  refuses({.where = {{"brand"}}}, "no value and no bound");
  refuses({.where = {{.name = "price", .at_least = 5, .at_most = 4}}}, "at least 5 and at most 4");
}

TEST_CASE("lists under random rules agree with brute force") {
  for_each_method([](const Shop& shop) {
    CHECK(rc::check([&] {
      const Ids seen = pick_ids(4);
      Rules<std::string> rules{.exclude = pick_ids(100)};
      // The blend is exact where an allow list spares it the choice of candidates.
      if (shop.model().method == Method::automatic || pick(3) == 0) rules.only = pick_ids(200);
      for (const std::string& item : seen) {
        for (const std::string& other : pick_ids(2)) rules.pins.emplace_back(item, other);
        for (const std::string& other : pick_ids(20)) rules.blocks.emplace_back(item, other);
      }
      if (pick(2) == 0) rules.caps = {{"brand", 1UL + pick(3)}};
      const ListOptions options{.count = static_cast<std::size_t>(pick(40))};
      const Ids expected = by_brute_force(shop, rules, seen, options.count);
      RC_ASSERT(ids_of(shop.with(rules).recommend(seen, options)) == expected);
      if (seen.size() == 1)
        RC_ASSERT(ids_of(shop.with(rules).related(seen[0], options)) == expected);
    }));
  });
}

TEST_CASE("under a random predicate a list keeps its contract, and an item its score") {
  for_each_method([](const Shop& shop) {
    CHECK(rc::check([&] {
      const Ids seen = pick_ids(3);
      const IdSet in_stock = without(offered(), pick_ids(400));
      const auto filter = [&](const std::string& item) { return in_stock.contains(item); };
      const ListOptions options{.count = static_cast<std::size_t>(pick(40))};
      const List list = seen.size() == 1 ? shop.related(seen[0], options, filter)
                                         : shop.recommend(seen, options, filter);
      RC_ASSERT(breach(shop, list, without(in_stock, seen), options.count) == std::string());
      RC_ASSERT(shop.rank(seen, ids_of(list)).entries == list.entries);
    }));
  });
}

TEST_CASE("any tiny log gives lists that keep the contract, with counts as brute force has them") {
  CHECK(rc::check([] {
    const int items = 1 + pick(8);
    Events log(1 + pick(20));
    std::vector<IdSet> baskets(6);
    IdSet all;
    for (Event<>& event : log) {
      const int session = pick(6);
      event = {std::to_string(session), id(pick(items))};
      baskets[session].insert(*all.insert(event.item).first);
    }
    const Shop shop = trained(log, {}, {.method = methods[pick(4)], .threads = 1});
    for (const std::string& item : all) {
      const List list = shop.related(item, {.count = 5, .reasons = true});
      RC_ASSERT(breach(shop, list, without(all, {item}), 5) == std::string());
      if (shop.model().method == Method::factors) continue;
      for (const auto& entry : list) {
        RC_ASSERT(entry.reason->count ==
                  static_cast<unsigned>(std::ranges::count_if(baskets, [&](const IdSet& basket) {
                    return basket.contains(item) && basket.contains(entry.item);
                  })));
      }
    }
  }));
}

TEST_CASE("partners that are gone do not crowd the offered ones out of stored counts") {
  Events log;
  for (int partner = 1; partner <= 260; ++partner) {
    for (int again = 0; again < (partner <= 250 ? 2 : 1); ++again) {
      for (const int item : {0, partner}) log.push_back({id(2 * partner + again), id(item)});
    }
  }
  Products catalogue;
  for (int number = 251; number <= 260; ++number) catalogue.push_back({.item = id(number)});
  const List list = trained(log, catalogue, {.method = Method::counts}).related(id(0));
  REQUIRE(list.size() == 10);
  for (const auto& entry : list) CHECK(entry.basis == Basis::similar);
}
