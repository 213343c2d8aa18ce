#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include <shoprec/evaluation/simulator.hpp>

using namespace shoprec;

namespace {

auto rows_of(const SimulatedShop& shop) {
  std::vector<std::tuple<Index, Index, std::string, std::int64_t, Kind, double>> rows;
  for (const SimulatedEvent& event : shop.events()) {
    rows.emplace_back(event.session, event.user, event.item, event.time, event.kind,
                      event.feedback.values[1].second);
  }
  return rows;
}

std::map<std::string, Product<>, std::less<>> products_of(const SimulatedShop& shop) {
  std::map<std::string, Product<>, std::less<>> products;
  for (const Product<>& product : shop.products()) {
    REQUIRE(products.emplace(product.item, product).second);
  }
  return products;
}

struct Mean {
  double sum = 0;
  double count = 0;

  void add(double value) {
    sum += value;
    ++count;
  }
  [[nodiscard]] double value() const { return sum / count; }
};

}  // namespace

TEST_CASE("one seed gives one shop, on every pass") {
  const SimulatedShop shop({.events = 2000, .seed = 5});
  CHECK(rows_of(shop) == rows_of(shop));
  CHECK(rows_of(shop) == rows_of(SimulatedShop({.events = 2000, .seed = 5})));
  CHECK(rows_of(shop) != rows_of(SimulatedShop({.events = 2000, .seed = 6})));
}

TEST_CASE("a shop of any size has exactly the events and products asked for") {
  for (const std::size_t items : {1, 2, 25, 26, 101, 2100}) {
    const SimulatedShop shop({.events = 3 * items + 500, .items = items});
    const auto products = products_of(shop);
    std::set<std::string> titles;
    std::size_t tours = 0;
    for (const auto& [id, product] : products) {
      titles.insert(product.title);
      tours += product.is_category ? 0 : 1;
    }
    CHECK(tours == items);
    CHECK(titles.size() == products.size());
    const auto rows = rows_of(shop);
    CHECK(rows.size() == 3 * items + 500);
    for (const auto& [session, user, item, time, kind, mouse] : rows) {
      REQUIRE(products.at(item).is_category == (kind == Kind::category));
    }
  }
}

TEST_CASE("the sources outlive their shop") {
  const auto events = SimulatedShop({.events = 1, .items = 1, .categories = false}).events();
  CHECK((*events.begin()).item == "T1");
}

TEST_CASE("a tour has texts, a list and numbers") {
  const Product<> tour = *SimulatedShop().products().begin();
  std::set<std::size_t> types;
  for (const Attribute& attribute : tour.attributes) types.insert(attribute.value.index());
  CHECK(types.size() == std::variant_size_v<AttributeValue>);
  CHECK(tour.title.ends_with(", Costa Brava"));
}

TEST_CASE("by default visitors are disloyal, and most pages are category pages") {
  std::map<Index, std::set<std::string>> tours;
  std::map<Index, std::set<Index>> sessions;
  std::map<Kind, double> kinds;
  std::pair<Index, std::int64_t> before{};
  bool rising = true;
  for (const auto& [session, user, item, time, kind, mouse] : rows_of(SimulatedShop())) {
    rising = rising && std::exchange(before, {session, time}) < std::pair(session, time);
    sessions[user].insert(session);
    if (kind == Kind::view) tours[user].insert(item);
    ++kinds[kind];
  }
  Mean few_tours;
  Mean one_session;
  for (const auto& [user, seen] : tours) few_tours.add(seen.size() <= 3 ? 1 : 0);
  for (const auto& [user, own] : sessions) one_session.add(own.size() == 1 ? 1 : 0);
  CHECK(rising);
  CHECK(few_tours.value() > 0.7);
  CHECK(one_session.value() > 0.8);
  CHECK(one_session.value() < 0.95);
  CHECK(kinds[Kind::view] < 60'000);  // The paper: under half of the pages show an object.
  CHECK(kinds[Kind::purchase] > 100);
  CHECK(kinds[Kind::purchase] < 0.02 * kinds[Kind::view]);
}

TEST_CASE("each kind of feedback is higher before a purchase") {
  std::map<std::string_view, Mean> all;
  std::map<std::string_view, Mean> bought;
  SimulatedFeedback last;
  for (const SimulatedEvent& event : SimulatedShop().events()) {
    if (event.kind == Kind::view) last = event.feedback;
    for (const auto& [name, value] : event.feedback) all[name].add(value);
    if (event.kind != Kind::purchase) continue;
    for (const auto& [name, value] : last) bought[name].add(value);
  }
  CHECK(all.size() == 4);
  for (const auto& [name, mean] : all) CHECK(bought[name].value() > 1.15 * mean.value());
}

TEST_CASE("the tours of a session mostly share a destination, which their ids do not tell") {
  const SimulatedShop shop({.events = 20'000, .categories = false});
  const auto products = products_of(shop);
  const auto destination = [&](std::string_view item) {
    return products.find(item)->second.attributes.at(2).value;
  };
  Mean in_session;
  SimulatedEvent before;
  for (const SimulatedEvent& event : shop.events()) {
    if (event.session == before.session) {
      in_session.add(destination(event.item) == destination(before.item) ? 1 : 0);
    }
    before = event;
  }
  Mean by_id;
  for (auto next = std::next(products.begin()); next != products.end(); ++next) {
    by_id.add(destination(next->first) == destination(std::prev(next)->first) ? 1 : 0);
  }
  CHECK(in_session.value() > 0.5);
  CHECK(by_id.value() < 0.03);  // By chance, 1 in 80.
}

TEST_CASE("category pages and feedback can be switched off") {
  const SimulatedShop shop({.events = 3000, .items = 50, .categories = false, .feedback = false});
  CHECK(products_of(shop).size() == 50);
  CHECK(std::ranges::none_of(shop.events(), [](const SimulatedEvent& event) {
    return event.kind == Kind::category || event.feedback.begin() != event.feedback.end();
  }));
}

TEST_CASE("a size out of range is refused") {
  using doctest::Contains;
  CHECK_THROWS_WITH_AS(SimulatedShop({.events = 0}), Contains("events must be from 1"), Error);
  CHECK_THROWS_WITH_AS(SimulatedShop({.items = 0}), Contains("items must be from 1"), Error);
  CHECK_THROWS_WITH_AS(SimulatedShop({.items = 10'000'001}), Contains("not 10000001"), Error);
}
