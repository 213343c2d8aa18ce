// The snippets of docs/guide.md, on a simulated shop.
#include <filesystem>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <shoprec/compare.hpp>
#include <shoprec/evaluation/simulator.hpp>
#include <shoprec/io/store.hpp>
#include <shoprec/shoprec.hpp>

using Shop = shoprec::Recommender<std::string>;

void show(const shoprec::Answer<std::string>& list) {
  for (const auto& entry : list) std::cout << entry.item << ' ';
  std::cout << '\n';
}

void product_page(const Shop& shop) {
  for (const auto& entry : shop.related("T001", {.count = 5}))
    std::cout << entry.item << ' ' << shop.title(entry.item) << ' ' << name_of(entry.basis) << '\n';
}

void cart(const Shop& shop) {
  show(shop.recommend({"T001", "T002"}));  // Oldest first.

  const std::vector<shoprec::Event<>> visit{{.item = "T001", .feedback = {{"scroll", 40}}},
                                            {.item = "T002", .kind = "add_to_cart"}};
  show(shop.recommend(visit, {.count = 4}));
}

void reasons(const Shop& shop) {
  for (const auto& entry : shop.recommend({"T001", "T002"}, {.count = 3, .reasons = true})) {
    const auto& [because, count, expected, shared] = *entry.reason;
    if (because) std::cout << count << " times with " << *because << ", not " << expected << '\n';
    for (const auto& [attribute, value] : shared) std::cout << attribute << ": " << value << '\n';
  }
}

void stock_and_rules(const Shop& shop) {
  const std::set<std::string> sold_out{"T003", "T004"};
  const auto in_stock = [&](const std::string& item) { return !sold_out.contains(item); };
  show(shop.related("T001", {}, in_stock));

  const Shop ruled = shop.with({.where = {{.name = "stars", .at_least = 3}},
                                .pins = {{"T001", "T050"}},
                                .blocks = {{"T001", "T002"}},
                                .caps = {{"destination", 2}}});
  show(ruled.related("T001", {}, in_stock));
}

void category_page(const Shop& shop) {
  const std::vector<std::string> results{"T010", "T020", "T030"};
  show(shop.rank({"T001", "T002"}, results));
}

void new_products(const Shop& shop) {
  const std::vector<shoprec::Product<>> arrivals{
      {.item = "T999", .attributes = {{"country", "Greece"}, {"stars", 4.0}}, .title = "Sea View"}};
  const Shop grown = shoprec::add_products(shop, arrivals);
  show(grown.related("T999"));
}

void serve(const Shop& shop, const std::string& path) {
  shoprec::store::save(shop, path);  // Where you train.

  shoprec::LiveRecommender live(shoprec::store::load(path));  // Where you serve.
  thread_local shoprec::Buffer buffer;
  show(live.current().related(buffer, "T001"));  // In each request.
  live.replace(shoprec::store::load(path));      // After each training.
}

void own_types() {
  struct Click {
    std::uint64_t session;
    int item;
    std::string kind;
  };
  struct Article {
    int item;
    std::map<std::string, std::string> attributes;
  };
  const std::vector<Click> clicks{{1, 10, "view"}, {1, 11, "order"}, {2, 10, "view"}};
  const std::vector<Article> articles{{10, {{"colour", "red"}}}, {11, {{"colour", "blue"}}}};
  const shoprec::Recommender<int> shop = shoprec::fit(clicks, articles);
  std::cout << shop.related(10)[0].item << '\n';
}

int main(int /*argc*/, char** argv) {
  const shoprec::SimulatedShop simulated({.events = 30'000, .items = 300});
  const auto events = simulated.events();
  const auto products = simulated.products();

  const auto shop = shoprec::fit(events, products);

  const auto sales = shoprec::fit(events, products, {.kinds = {"purchase"}});
  show(sales.related("T001", {.significant = true}));

  product_page(shop);
  cart(shop);
  reasons(shop);
  stock_and_rules(shop);
  category_page(shop);
  new_products(shop);
  const std::string path = std::string(argv[0]) + ".model";
  serve(shop, path);
  std::filesystem::remove(path);
  own_types();

  const auto comparison = shoprec::compare_methods(shoprec::index_shop(events, products).shop);
  for (const auto& result : comparison.methods)
    std::cout << result.method << ' ' << result.ndcg.low << " to " << result.ndcg.high << '\n';
}
