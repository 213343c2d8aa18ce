#include <string>

#include "tool.hpp"

using namespace tool;

TEST_CASE("a file of prices or of stock changes nothing else of a product") {
  const TeaShop shop;
  shop.write("stock.csv", "item,in stock\nspoon,no\n");
  shop.ok("add shop.model --items stock.csv -o shop.model");
  shop.write("prices.csv", "item,price\nspoon,1\ntray,2\n");
  shop.ok("add shop.model --items prices.csv -o shop.model");
  CHECK(shop.ok("related shop.model mug --where brand=Smith").items() == "tray");
  CHECK(shop.ok("related shop.model mug --where price<3").items() == "tray");
  CHECK(shop.ok("related shop.model mug --where brand=Smith --where price>20").items().empty());

  shop.write("stock.csv", "item,in stock\nspoon,yes\n");
  shop.ok("add shop.model --items stock.csv -o shop.model");
  CHECK(shop.ok("related shop.model mug --where brand=Smith --where price<2").items() == "spoon");
  check_holds(shop.ok("inspect shop.model spoon").out, "Steel spoon");
}

TEST_CASE("add does not make a product of a variant") {
  const TeaShop shop;
  shop.write("skus.csv", "item,sku\nmug,MUG-BLUE\n");
  shop.ok("add shop.model --items skus.csv -o shop.model");
  shop.write("stock.csv", "sku,in stock\nMUG-BLUE,yes\n");
  const Result result = shop.run("add shop.model --items stock.csv -o shop.model");
  CHECK(result.code == 1);
  check_holds(result.err, "'MUG-BLUE' is a variant of the product 'mug'");
}

TEST_CASE("sessions find a product by its title, as in training") {
  const TeaShop shop;
  shop.write("today.csv",
             "Name,Lineitem sku,Lineitem name\n#1,,Blue mug - Large\n#1,,Repair for Placeholder\n");
  const Result result = shop.ok("recommend shop.model --sessions today.csv -k 1");
  CHECK(result.items() == "tea");
  CHECK(result.err.find("Placeholder") == std::string::npos);
}

TEST_CASE("train, inspect and the report all say that a few held-out visits are too few") {
  const Folder folder;
  Baskets log;
  for (int session = 0; session < 100; ++session)
    log.add({'a' + std::to_string(session % 5), 'b' + std::to_string(session % 5)}, 1);
  folder.write("events.csv", log.text);
  const std::string said = folder.ok("train events.csv -o m").err;
  folder.ok("report m -o page.html");
  check_holds(folder.read("page.html"), "Too early");
  for (const std::string& text : {said, folder.ok("inspect m").out}) {
    check_holds(text, "Too early");
    CHECK(text.find("nDCG") == std::string::npos);
  }
}
