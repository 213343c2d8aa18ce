#include <cmath>
#include <map>
#include <sstream>
#include <string_view>

#include <shoprec/io/store.hpp>

#include "contract.hpp"

using namespace shoprec;
using small_shop::Shop;
using namespace small_shop;

TEST_CASE("a list has min(k, eligible) offered items, and none that was seen") {
  for_each_method([](const Shop& shop) {
    for (const std::size_t k : {0UL, 1UL, 10UL, 21UL, 70UL, 117UL, 5000UL, all_items}) {
      CAPTURE(k);
      for (const std::string& item : Ids{id(0), id(2), id(22), id(unavailable), id(withdrawn),
                                         id(first_unsold), marked_page, logged_page}) {
        check_list(shop, shop.related(item, {.count = k}), without(offered(), {item}), k);
      }
      for (const Ids& seen : {Ids{}, Ids{id(0), id(41), id(0), logged_page}}) {
        check_list(shop, shop.recommend(seen, {.count = k}), without(offered(), seen), k);
        check_list(shop, shop.recommend(seen, {.count = k, .include_seen = true}), offered(), k);
      }
    }
    CHECK_FALSE(
        set_of(shop.related(id(0), {.count = all_items, .include_seen = true})).contains(id(0)));
  });
}

TEST_CASE("what goes with an item leads its list") {
  for_each_method([](const Shop& shop) {
    int lists = 0;
    int right = 0;
    for (int number = 40; number < 100; ++number) {
      const List list = shop.related(id(number), {.count = 3});
      lists += list.empty() ? 0 : 1;
      right += set_of(list).contains(id(number ^ 1)) ? 1 : 0;
    }
    CHECK(lists >= 20);
    CHECK(right >= lists * 9 / 10);
  });
}

TEST_CASE("a stored list is the one for a visit of that item") {
  for_each_method([](const Shop& shop) {
    for (const std::string& item : offered())
      CHECK(shop.related(item, {.count = 20}) == shop.recommend({item}, {.count = 20}));
  });
}

TEST_CASE("an empty visit gets the bestsellers") {
  Ids best(offered().begin(), offered().end());
  std::map<std::string, int> sold;
  for (const std::string& item : best) sold[item] = static_cast<int>(baskets_with(item, item));
  std::ranges::sort(best, {}, [&](const auto& item) { return std::pair(-sold[item], item); });
  best.resize(10);
  for_each_method([&](const Shop& shop) {
    const List list = shop.recommend({});
    CHECK(ids_of(list) == (fills(shop) ? best : Ids{}));
    for (const auto& entry : list) CHECK(entry.basis == Basis::popular);
  });
}

TEST_CASE("unknown ids are skipped and reported, and a variant stands for its product") {
  for_each_method([](const Shop& shop) {
    const List list = shop.recommend({"nothing", id(40), "", id(62)});
    CHECK(list.unknown == Ids{"nothing", ""});
    CHECK(list.entries == shop.recommend({id(40), id(62)}).entries);
    CHECK(shop.related("nothing") == List{shop.recommend({}).entries, {"nothing"}});
    CHECK(shop.related("variant-40") == shop.related(id(40)));
    CHECK(shop.knows("variant-40"));
    CHECK_FALSE(shop.knows("nothing"));
    CHECK(shop.title(marked_page) == "Offers");
    CHECK(shop.title("nothing").empty());
  });
}

TEST_CASE("only the last 100 items of a visit score, but none of it is recommended") {
  const Ids seen(offered().begin(), std::next(offered().begin(), 108));
  const Ids latest(seen.begin() + 8, seen.end());
  for_each_method([&](const Shop& shop) {
    const List list = shop.recommend(seen, {.count = all_items});
    check_list(shop, list, without(offered(), seen), all_items);
    CHECK(ids_of(list) ==
          ids_of(shop.with({.exclude = seen}).recommend(latest, {.count = all_items})));
  });
}

TEST_CASE("a reason has the pair's count, the count expected and the values shared") {
  std::map<std::string, double> totals;
  double grand_total = 0;
  std::map<std::string, IdSet> baskets;
  for (const Event<>& event : events()) baskets[event.session].insert(event.item);
  for (const auto& [session, items] : baskets) {
    for (const std::string& item : items) totals[item] += static_cast<double>(items.size() - 1);
    grand_total += static_cast<double>(items.size() * (items.size() - 1));
  }
  for_each_method([&](const Shop& shop) {
    int counted = 0;
    for (int number = 40; number < 80; ++number) {
      const Ids seen{id(number), id(number - 36)};
      const List list = shop.recommend(seen, {.count = 30, .reasons = true});
      CHECK(ids_of(list) == ids_of(shop.recommend(seen, {.count = 30})));
      for (const auto& entry : list) {
        REQUIRE(entry.reason);
        const Reason<std::string>& reason = *entry.reason;
        REQUIRE(reason.because.has_value() == (entry.basis != Basis::popular));
        if (!reason.because) continue;
        const std::string& cause = *reason.because;
        CHECK(std::ranges::count(seen, cause) == 1);
        if (reason.count > 0 || entry.basis != Basis::similar) {
          CHECK(reason.count == baskets_with(cause, entry.item));
          ++counted;
        }
        CHECK(reason.expected == doctest::Approx(totals[cause] * totals[entry.item] / grand_total));
        const int its = department(number_of(entry.item));
        const std::pair<std::string, std::string> value{"department", "D" + std::to_string(its)};
        CHECK((std::ranges::count(reason.shared, value) == 1) ==
              (cause != id(withdrawn) && department(number_of(cause)) == its));
      }
    }
    CHECK(counted >= 20);
    for (const auto& entry : shop.recommend({id(40), id(62)})) CHECK_FALSE(entry.reason);
  });
}

TEST_CASE("the seen item that contributed most is the one that an entry goes with") {
  for_each_method([](const Shop& shop) {
    const List list =
        shop.rank({id(40), id(62), id(44)}, {id(41), id(45), id(63)}, {.reasons = true});
    CHECK((list.size() == 3 || !fills(shop)));
    for (const auto& entry : list) CHECK(entry.reason->because == id(number_of(entry.item) ^ 1));
  });
}

TEST_CASE("significant keeps the entries that beat popularity, and no others") {
  for_each_method([](const Shop& shop) {
    std::size_t found = 0;
    for (int number = 40; number < 60; ++number) {
      const List list =
          shop.related(id(number), {.count = all_items, .significant = true, .reasons = true});
      for (const auto& entry : list) CHECK(entry.reason->count > 2 * entry.reason->expected);
      found += list.size();
      if (!fills(shop)) continue;
      List whole = shop.related(id(number), {.count = all_items});
      std::erase_if(whole.entries, [](const auto& entry) {
        return entry.basis != Basis::repeat && entry.basis != Basis::together;
      });
      CHECK(ids_of(list) == ids_of(whole));
    }
    CHECK(found >= 5);
    CHECK(shop.recommend({}, {.significant = true}).empty());
  });
}

TEST_CASE("rank orders the host's list, and by default keeps all of it that is offered") {
  Ids page{"nothing", marked_page, id(unavailable), id(41)};
  IdSet kept;
  for (int number = 30; number < 60; ++number) page.push_back(*kept.insert(id(number)).first);
  const Ids seen{id(40), id(62)};
  for_each_method([&](const Shop& shop) {
    const List list = shop.rank(seen, page);
    check_list(shop, list, kept, all_items);
    CHECK(list.unknown == Ids{"nothing"});
    List whole = shop.recommend(seen, {.count = all_items, .include_seen = true});
    std::erase_if(whole.entries, [&](const auto& entry) { return !kept.contains(entry.item); });
    CHECK(list.entries == whole.entries);
    CHECK(ids_of(shop.rank(seen, page, {.reasons = true})) == ids_of(list));
    check_list(shop, shop.rank(seen, page, ListOptions{.count = 29}), without(kept, seen), 29);
    check_list(shop, shop.rank({}, page), kept, all_items);
    CHECK(shop.rank(seen, {}).empty());
  });
}

TEST_CASE("a visit's events count by their times, kinds and feedback") {
  for_each_method([](const Shop& shop) {
    const auto answer = [&](const Events& visit) { return shop.recommend(visit); };
    const List plain = shop.recommend({id(40), id(62)});
    CHECK(answer({{.item = id(40)}, {.item = id(62)}}) == plain);
    CHECK(answer({{.item = id(62), .time = 9}, {.item = id(40), .time = 2}}) == plain);
    CHECK(shop.recommend({id(62), id(40), id(62)}) == plain);
    CHECK(answer({{.item = id(40), .feedback = {{"never learned", 3}}},
                  {.item = id(80), .kind = "impression"},
                  {.item = id(62)}}) == plain);
    CHECK_THROWS_WITH_AS((void)answer({{.item = id(40), .time = std::nan("")}}),
                         doctest::Contains("not a finite number"), Error);
    if (!fills(shop)) return;

    const auto lead_of_41 = [&](const Event<>& first) {
      const List list = shop.rank(Events{first, {.item = id(62)}}, {id(41), id(63)});
      return (list[0].score - list[1].score) * (list[0].item == id(41) ? 1.0F : -1.0F);
    };
    CHECK(lead_of_41({.item = id(40), .kind = "order"}) > lead_of_41({.item = id(40)}));
    CHECK(lead_of_41({.item = id(40), .feedback = {{"scroll", 97}}}) >
          lead_of_41({.item = id(40), .feedback = {{"scroll", 20}}}));
  });
}

TEST_CASE("a loaded model answers exactly as the saved one") {
  for_each_method([](const Shop& trained) {
    for (const Shop& shop : {trained, added(trained, {product(500), product(withdrawn)})}) {
      std::istringstream file(bytes_of(shop));
      const Shop loaded = store::load<std::string>(file);
      for (int number = 0; number < size; number += 3) {
        const ListOptions options{
            .count = 5UL + number, .significant = number % 4 == 0, .reasons = true};
        const Events visit{{.item = id(number), .feedback = {{"scroll", 95}}},
                           {.item = "variant-500"}};
        CHECK(loaded.related(id(number), options) == shop.related(id(number), options));
        CHECK(loaded.recommend(visit, options) == shop.recommend(visit, options));
      }
      CHECK(bytes_of(added(loaded, {product(501)})) == bytes_of(added(shop, {product(501)})));
    }
  });
}

TEST_CASE("a buffer serves any model in turn, also after a filter has thrown") {
  Buffer buffer;
  const auto broken = [](std::string_view) -> bool { throw Error("no stock list"); };
  for_each_method([&](const Shop& shop) {
    for (const Shop& asked : {shop.with({.caps = {{"brand", 2}}}), shop}) {
      CHECK_THROWS_AS(asked.recommend(buffer, offered(), {.include_seen = true}, broken), Error);
      CHECK(asked.recommend(buffer, {id(5), "nothing"}, {.count = 40, .reasons = true}) ==
            asked.recommend({id(5), "nothing"}, {.count = 40, .reasons = true}));
      CHECK(asked.related(buffer, id(50)) == asked.related(id(50)));
    }
  });
}
