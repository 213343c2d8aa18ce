#include <doctest/doctest.h>

#include <cstdint>
#include <limits>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <shoprec/data/index_shop.hpp>
#include <shoprec/data/intervals.hpp>

using namespace shoprec;
using doctest::Contains;

namespace {

using Events = std::vector<Event<>>;
using Products = std::vector<Product<>>;
using Texts = std::set<std::string>;
using Numbers = std::vector<double>;

const Events saw_a{{"s", "a"}};

Texts features_of(const Catalogue& catalogue, Index item) {
  Texts texts;
  for (const Index feature : catalogue.features[item]) {
    CHECK(texts
              .insert(detail::text(catalogue.attributes[catalogue.attribute_of[feature]], '=',
                                   catalogue.feature_values[feature]))
              .second);
  }
  return texts;
}

Numbers one_to(std::size_t last) {
  Numbers numbers(last);
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

/// Items 1 to `count`, each priced at its id.
IndexedShop<int> priced(int count) {
  std::vector<Product<int>> products;
  for (int item = 1; item <= count; ++item) products.push_back({item, {{"price", 1.0 * item}}});
  return index_shop(std::vector<std::vector<int>>{{1}}, products);
}

}  // namespace

TEST_CASE("numbers fall into ten equally filled intervals") {
  const Numbers bounds = equally_filled_bounds(one_to(100));
  CHECK(bounds == Numbers{10, 20, 30, 40, 50, 60, 70, 80, 90});
  CHECK(interval_of(bounds, -5) == 0);
  CHECK(interval_of(bounds, 10) == 0);
  CHECK(interval_of(bounds, 10.5) == 1);
  CHECK(interval_of(bounds, 1e9) == 9);
}

TEST_CASE("equal numbers stay together, and do not swallow the others") {
  CHECK(equally_filled_bounds({}).empty());
  CHECK(equally_filled_bounds({4, 4, 4}).empty());
  CHECK(equally_filled_bounds({3, 1, 2}) == Numbers{1, 2});
  Numbers mostly_least = one_to(18);
  mostly_least.resize(500, 0);
  CHECK(equally_filled_bounds(mostly_least) == Numbers{0, 2, 4, 6, 8, 10, 12, 14, 16});
  Numbers mostly_greatest = one_to(30);
  mostly_greatest.resize(500, 99);
  CHECK(equally_filled_bounds(mostly_greatest) == Numbers{30});
}

TEST_CASE("texts, lists, numbers and the words of a title are features, whatever their case") {
  const Products products{{"a",
                           {{"Colour", "Red"},
                            {"tags", std::vector<std::string>{"gift", "new", "gift"}},
                            {"stars", 4.0},
                            {"size", ""}},
                           "A big MUG, big!"},
                          {"b", {{"colour", "RED"}}}};
  const Catalogue catalogue = index_shop(saw_a, products).shop.catalogue;
  CHECK(features_of(catalogue, 0) == Texts{"colour=Red", "tags=gift", "tags=new", "stars=4",
                                           "title word=big", "title word=mug"});
  CHECK(catalogue.features[1][0] == catalogue.find_feature("COLOUR", "red"));
  CHECK(catalogue.find_feature("colour", "blue") == no_index);
  CHECK(catalogue.titles[0] == "A big MUG, big!");
}

TEST_CASE("a number with many values is cut into intervals, and one with few is not") {
  const Catalogue many = priced(100).shop.catalogue;
  CHECK(features_of(many, 9) == Texts{"price=up to 10"});
  CHECK(features_of(many, 10) == Texts{"price=10 to 20"});
  CHECK(features_of(many, 99) == Texts{"price=over 90"});
  CHECK(many.numbers[41][0].value == 42);
  CHECK(priced(20).shop.catalogue.attribute_of.size() == 20);
  CHECK(priced(21).shop.catalogue.attribute_of.size() == 10);
}

TEST_CASE("the order of a catalogue's rows and columns does not matter") {
  Random random(1);
  Products products{{.item = "a"}};
  for (int item = 0; item < 200; ++item) {
    products.push_back({std::to_string(item),
                        {{"colour", std::to_string(random.below(9))},
                         {"price", random.uniform()},
                         {"stars", 1.0 * random.below(5)}}});
  }
  const Catalogue first = index_shop(saw_a, products).shop.catalogue;
  random.shuffle(products);
  for (Product<>& product : products) random.shuffle(product.attributes);
  const Catalogue second = index_shop(saw_a, products).shop.catalogue;
  CHECK(first.features == second.features);
  CHECK(first.feature_values == second.feature_values);
  CHECK(first.attributes.list() == second.attributes.list());
  CHECK(first.bounds == second.bounds);
}

TEST_CASE("the rows of a join add up to one product, on offer if any row is") {
  const Products rows{{.item = "a", .attributes = {{"size", "S"}}, .available = false},
                      {.item = "a", .attributes = {{"size", "M"}}, .title = "T"}};
  const Shop shop = index_shop(saw_a, rows).shop;
  CHECK(features_of(shop.catalogue, 0) == Texts{"size=S", "size=M"});
  CHECK(shop.catalogue.standing == std::vector{Standing::offered});
  CHECK(shop.catalogue.titles[0] == "T");
  CHECK(shop.summary.products == 1);
}

TEST_CASE("an item's standing follows the catalogue and the log") {
  const Events events{
      {"s", "a"}, {"s", "d"}, {"s", "e", {}, "category"}, {"t", "a", {}, "category"}};
  const Products products{
      {.item = "a"}, {.item = "b", .available = false}, {.item = "c", .is_category = true}};
  using enum Standing;
  const Shop shop = index_shop(events, products).shop;
  CHECK(shop.catalogue.standing ==
        std::vector{offered, unavailable, category, withdrawn, category});
  CHECK(shop.summary.items == 3);
  CHECK(shop.summary.listed == 1);
  CHECK(index_shop(events).shop.catalogue.standing == std::vector{offered, offered, category});
}

TEST_CASE("a variant counts for its product, but a product's own id comes first") {
  const Products products{{.item = "z", .aliases = {"z-s", "z-m", "b"}}, {.item = "b"}};
  const auto data = index_shop(Events{{"s", "z-m", 1}, {"s", "z-s", 2}, {"s", "b", 3}}, products);
  CHECK(data.items.size() == 2);
  CHECK(data.shop.log.baskets.values == std::vector<Index>{1, 0});
  CHECK(data.items[data.items.find("z-s")] == "z");
  CHECK(data.items.find("z-l") == no_index);
}

TEST_CASE("a host's own product type needs only an id and a map") {
  struct Row {
    const char* item;
    std::map<std::string, std::optional<int>> attributes;
  };
  const std::vector<Row> rows{{"a", {{"stars", 3}, {"weight", std::nullopt}}}};
  CHECK(features_of(index_shop(saw_a, rows).shop.catalogue, 0) == Texts{"stars=3"});
}

TEST_CASE("a product that joins later falls into the intervals of training") {
  auto data = priced(100);
  const std::vector<Product<int>> added{{500, {{"price", 15.5}, {"colour", "red"}}}};
  detail::CatalogueBuilder builder = detail::read_products(added, data.items);
  const Catalogue grown = std::move(builder).finish(all_indices(101), data.shop.catalogue);
  CHECK(features_of(grown, 100) == Texts{"price=10 to 20", "colour=red"});
  CHECK(grown.features[100][0] == data.shop.catalogue.features[14][0]);
  CHECK(features_of(grown, 99) == Texts{"price=over 90"});
}

TEST_CASE("a bad catalogue is refused with the cause") {
  const auto refuses = [](const Products& products, const char* cause) {
    CHECK_THROWS_WITH_AS(index_shop(saw_a, products), Contains(cause), Error);
  };
  refuses({{.item = "other"}}, "lists none of the log's 1 items");
  refuses({{.item = ""}}, "id is empty");
  refuses({{"a", {{"price", std::numeric_limits<double>::infinity()}}}}, "'price' is inf");
  const std::vector<std::vector<int>> baskets{{1}};
  const std::vector<Product<std::int64_t>> wide{{.item = 1LL << 40U}};
  CHECK_THROWS_WITH_AS(index_shop(baskets, wide), Contains("1099511627776 does not fit"), Error);
}
