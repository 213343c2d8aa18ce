#include "contract.hpp"

using namespace shoprec;
using small_shop::Shop;
using namespace small_shop;

namespace {

/// A new product with the attributes of an old one.
Product<> twin(const std::string& name, int number) {
  return {.item = name, .attributes = product(number).attributes};
}

/// Where an item stands in the whole list of another.
std::ptrdiff_t place(const Shop& shop, const std::string& item, const std::string& page) {
  const Ids list = ids_of(shop.related(page, {.count = all_items}));
  return std::ranges::find(list, item) - list.begin();
}

/// The new product is like number 45, in the third department, and unlike number 102.
void check_found_both_ways(const Shop& shop, const std::string& item) {
  CAPTURE(item);
  CHECK(place(shop, item, id(45)) < place(shop, item, id(102)));
  CHECK(shop.rank({id(45)}, {item})[0].score > shop.rank({id(102)}, {item})[0].score);
  CHECK(place(shop, id(45), item) < 20);
}

}  // namespace

TEST_CASE("a new product is found from its likes, and they from it") {
  for_each_method([](const Shop& before) {
    const Shop once = added(before, {twin("first", 45)});
    const Shop twice = added(once, {twin("second", 45), twin("other", 102)});
    IdSet all = offered();
    all.insert({"first", "second", "other"});
    for (const std::string& item : Ids{"first", "second", id(45)})
      check_list(twice, twice.related(item, {.count = all_items}), without(all, {item}), all_items);
    CHECK(twice.related("second").unknown.empty());
    CHECK_FALSE(before.knows("first"));
    if (!fills(before)) return;
    check_found_both_ways(once, "first");
    check_found_both_ways(twice, "first");
    check_found_both_ways(twice, "second");
    CHECK(place(twice, "first", "second") < place(twice, "other", "second"));
  });
}

TEST_CASE("stored lists keep up with what is added") {
  for_each_method([](const Shop& before) {
    const Shop shop = added(before, {twin("new", 45)});
    for (const std::string& item : Ids{"new", id(45)})
      CHECK(shop.related(item, {.count = 20}) == shop.recommend({item}, {.count = 20}));
  });
}

TEST_CASE("a product given again gets the new attributes, title and availability") {
  for_each_method([](const Shop& before) {
    Product<> moved = twin("new", 45);
    moved.title = "Moved";
    Product<> sold_out = product(41);
    sold_out.available = false;
    const Shop shop = added(added(before, {twin("new", 102)}), {moved, sold_out});
    CHECK(shop.title("new") == "Moved");
    CHECK(shop.ids().size() == before.ids().size() + 1);
    CHECK_FALSE(set_of(shop.related(id(40))).contains(id(41)));
    CHECK(shop.with({.where = {{"department", {"D5"}}}}).rank({id(102)}, {"new"}).empty());
    if (fills(shop)) check_found_both_ways(shop, "new");
  });
}

TEST_CASE("a new product with more attributes than any before does not lead unrelated lists") {
  Product<> wordy = twin("new", 45);
  wordy.title = "A title of many words that no other product has";
  const Shop shop = added(trained(Method::automatic), {wordy});
  for (const int number : {5, 70, 102}) CHECK(place(shop, "new", id(number)) >= 10);
}

TEST_CASE("a product that is listed again returns to the lists of its partners") {
  for_each_method([](const Shop& before) {
    const Shop shop = added(before, {{.item = id(unavailable)}, {.item = id(withdrawn)}});
    for (const int number : {unavailable, withdrawn}) {
      const List list = shop.related(id(number ^ 1), {.count = 3});
      CHECK(set_of(list).contains(id(number)) == (fills(shop) || !list.empty()));
    }
  });
}

TEST_CASE("a category page stays one when the whole catalogue is given again") {
  for_each_method([](const Shop& before) {
    const Shop shop = added(before, products());
    check_list(shop, shop.recommend({id(0)}, {.count = all_items, .include_seen = true}), offered(),
               all_items);
  });
}

TEST_CASE("a model trained without a catalogue takes attributes and new products") {
  for (const Method method : {Method::automatic, Method::counts}) {
    INFO(std::string(name_of(method)));
    const Shop shop =
        added(added(trained(events(), {}, {.method = method}), products()), {twin("new", 45)});
    check_found_both_ways(shop, "new");
    CHECK(shop.rank({}, {id(withdrawn)}).size() == 1);
  }
  for (const Method method : methods) {
    const Shop shop =
        added(trained(events(), {}, {.method = method}), {twin("new", 45), {.item = "bare"}});
    CHECK(shop.related("new").size() == (fills(shop) ? 10 : 0));
    CHECK(shop.rank({id(45)}, {"new", "bare"}).size() == (fills(shop) ? 2 : 0));
  }
}

TEST_CASE("one more of many equal products is still found") {
  Products catalogue;
  for (int number = 0; number < size; ++number)
    catalogue.push_back(
        {.item = id(number), .attributes = {{"shelf", number < 60 ? "low" : "top"}}});
  const Shop shop = added(trained(events(), catalogue, {.method = Method::counts}),
                          {{.item = "new", .attributes = {{"shelf", "low"}}}});
  CHECK(shop.rank({id(5)}, {"new"})[0].basis == Basis::similar);
}

TEST_CASE("rules carry over, and reach the new products") {
  for_each_method([](const Shop& before) {
    const Shop ruled = before.with(
        {.where = {{"department", {"D2"}}}, .pins = {{id(40), "outside"}, {id(40), "inside"}}});
    const Shop shop = added(ruled, {twin("inside", 45), twin("outside", 102)});
    CHECK(ids_of(shop.related(id(40), {.count = 1})) == Ids{"inside"});
    CHECK(shop.unknown_in_rules().empty());
    CHECK(added(ruled, {}).related(id(40)) == ruled.related(id(40)));
    CHECK_THROWS_WITH_AS((void)added(ruled, {{.item = ""}}), "an item's id is empty", Error);
  });
}
