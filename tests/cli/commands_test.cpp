#include <string>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <shoprec/io/store.hpp>

#include "cli/tool.hpp"

using nlohmann::json;
using namespace tool;

TEST_CASE("raw sessions give the slides' worked example under every method") {
  const Folder folder;
  Baskets log;
  int count = 0;
  for (const int partners : {87, 17, 2, 5, 3, 1, 1, 1}) {
    ++count;
    for (int partner = 0; partner < partners; ++partner)
      log.add({"X", 'P' + std::to_string(100 * count + partner)}, count);
  }
  folder.write("events.csv", log.text);
  for (const std::string method : {"auto", "counts", "factors", "paper"}) {
    INFO(method);
    folder.ok("train events.csv -o shop.model --method " + method);
    const json fit = json::parse(folder.ok("inspect shop.model X --json").out);
    CHECK(fit["partners"] == 117);
    CHECK(fit["robust_mean"].get<double>() == doctest::Approx(168.0 / 115).epsilon(1e-14));
    CHECK(fit["q"].get<double>() == doctest::Approx(0.5110885169).epsilon(1e-10));
    CHECK(fit["chi_square"].get<double>() == doctest::Approx(1.0993).epsilon(1e-4));
    CHECK(fit["p_value"].get<double>() == doctest::Approx(0.2944).epsilon(1e-4));
    CHECK(fit["outliers"] == json{{"tail", 13}, {"frequency", 11}, {"mixed", 11}});
  }
  CHECK(split(folder.ok("related shop.model X -k 50").items(), ' ').size() == 11);
  const std::string text = folder.ok("inspect shop.model X").out;
  for (const char* part : {"117 partners", "q = 0.5110885169", "83.566", "3+", "chi-square 1.0993"})
    check_holds(text, part);
  CHECK(json::parse(folder.ok("inspect shop.model P100 --json").out)["q"].is_null());

  const json fits = json::parse(folder.ok("inspect shop.model --json").out)["fits"];
  CHECK(fits["no_q"] == 117);
  CHECK(fits["not_rejected_05"] == 1);
  check_holds(folder.ok("inspect shop.model").out, "not rejected at 0.05");
}

TEST_CASE("three rows from standard input train and answer, with fixed weights") {
  const Folder folder;
  folder.write("events.csv", "session,item\na,007\na,7\nb,x\n");
  const Result trained = folder.run("train - -o shop.model", {.input = "events.csv"});
  CHECK(trained.code == 0);
  CHECK(trained.out.empty());
  check_holds(trained.err, "fixed weights");
  CHECK(folder.ok("related shop.model 007").items() == "7 x");
}

TEST_CASE("train says what it used and skipped") {
  const Folder folder;
  folder.write("events.csv",
               "who,what,kind,time\na,mug,purchase,2024-03-01\na,tea,purchase,2024-03-01\n"
               "a,pen,view,2024-03-01\nb,mug,impression,2024-03-02\nb,old,purchase,2024-03-02\n"
               "c,mug,purchase,2023-01-01\nd,,purchase,2024-03-03\n");
  folder.write("items.csv", "code,sold,brand\nmug,yes,Potter\ntea,no,Leaf\npen,yes,Nib\n");
  const std::string said =
      folder
          .ok("train events.csv --session-column who --item-column what --kinds purchase,cart "
              "--since 2024-01-01 --items items.csv --id-column code --available-column sold -o m")
          .err;
  for (const char* part :
       {"events.csv: 7 rows", "session: who", "item: what", "skipped 1 row: no item",
        "1 event: no interest", "1 event: other kinds", "1 event: older", "2 visitors, 3 items",
        "knows 2 of the 3 items", "1 item not in the catalogue", "1 item out of stock"}) {
    check_holds(said, part);
  }
  CHECK(folder.ok("related m mug").items() == "pen");
}

TEST_CASE("a progress bar is drawn on a terminal only") {
  const TeaShop shop;
  check_holds(shop.on_terminal("train events.csv --method counts -o m").out, "[....");
  const std::string piped = shop.ok("train events.csv --method counts -o m").err;
  CHECK(piped.find_first_of("\r\x1b") == std::string::npos);
}

TEST_CASE("pairs counted elsewhere, in several files, give the lists of the log") {
  const TeaShop shop;
  shop.write("1.csv", "item,related,count\nmug,tea,30\nmug,spoon,20\nmug,tray,10\nmug,honey,5\n");
  shop.write("2.csv",
             "item,related,count\nmug,tea,10\nink,pen,300\nmug,mug,75\ntea,tea,40\n"
             "spoon,spoon,20\ntray,tray,10\nhoney,honey,5\npen,pen,310\nink,ink,300\n");
  check_holds(shop.ok("train --pairs 1.csv 2.csv -o pairs.model").err, "13 rows");
  CHECK(shop.ok("related pairs.model --all --significant").out ==
        shop.ok("related shop.model --all --significant").out);
}

TEST_CASE("a Shopify export answers a query by SKU, and nothing personal leaves it") {
  const Folder folder;
  folder.write("products.csv",
               "Handle,Title,Vendor,Option1 Name,Option1 Value,Variant SKU,Variant Price,Status\n"
               "shirt,Linen Shirt,Loom,Size,S,SH-S,30,active\nshirt,,,,L,SH-L,30,\n"
               "tie,Silk Tie,Loom,Title,Default Title,TIE-1,15,active\n"
               "hat,Straw Hat,Reed,Title,Default Title,HAT-1,20,active\n");
  std::string orders =
      "Name,Email,Financial Status,Created at,Lineitem quantity,Lineitem name,Lineitem sku,"
      "Billing Name\n";
  for (int order = 0; order < 12; ++order) {
    const std::string start =
        "#ORD" + std::to_string(7001 + order) + ",buyer" + std::to_string(order) + "@example.com,";
    const std::string time = "2024-03-01 10:00:00 -0500";
    orders.append(start).append("paid,").append(time).append(
        ",1,Linen Shirt - S,SH-S,Placeholder\n");
    orders.append(start).append(",").append(time).append(order < 4 ? ",1,Linen Shirt - L,SH-L,\n"
                                                                   : ",1,Silk Tie,TIE-1,\n");
  }
  folder.write("orders.csv", orders);
  std::string shown = folder.ok("train orders.csv --items products.csv -o shop.model").err;
  const Result result = folder.ok("related shop.model SH-L");
  CHECK(result.column(0) == "SH-L SH-L");
  CHECK(result.items() == "tie hat");

  folder.ok("report shop.model -o page.html");
  check_holds(folder.read("page.html"), "Silk Tie");
  folder.write("cut.csv", orders + "#ORD7999,last@example.com,paid,\"Placeholder");
  const Result cut = folder.run("train cut.csv -o other.model");
  CHECK(cut.code == 1);
  shown += cut.err + folder.read("shop.model") + folder.read("page.html") +
           folder.ok("inspect shop.model").out +
           folder.ok("recommend shop.model --sessions orders.csv").err;
  for (const char* personal : {"example.com", "ORD7", "Placeholder"})
    CHECK_MESSAGE(shown.find(personal) == std::string::npos, std::string(personal));
}

TEST_CASE("add brings in a product by its attributes, and takes one out of stock") {
  const TeaShop shop;
  shop.write("new.csv", "item,title,brand,in stock\nquill,Goose quill,Nib,yes\ntea,Tea,Leaf,no\n");
  check_holds(shop.ok("add shop.model --items new.csv -o shop.model").err,
              "1 product added, 1 updated");
  const Result list = shop.ok("related shop.model pen -k 2");
  CHECK(list.items() == "ink quill");
  CHECK(shop.ok("related shop.model mug -k 1").items() == "spoon");
}

TEST_CASE("add keeps a host's integer ids, and refuses others") {
  const TeaShop shop;
  const auto words = shoprec::store::load(shop.path("shop.model"));
  const shoprec::ItemIds<int> ids{shoprec::IdTable<int>({-1, 2, 3, 4, 5, 6, 7})};
  shoprec::store::save(shoprec::Recommender(ids, words.model()), shop.path("host.model"));
  CHECK(shop.ok("related host.model 3 -k 1").items() == "6");  // The mug, and tea.

  shop.write("new.csv", "id,sku,brand\n80,QUILL,Nib\n");
  check_holds(shop.ok("add host.model --items new.csv -o host.model").err, "skipped 1 SKU");
  const auto host = shoprec::store::load<int>(shop.path("host.model"));
  CHECK((host.knows(80) && host.knows(-1)));
  shop.write("text.csv", "item,brand\n007,Nib\n");
  const Result refused = shop.run("add host.model --items text.csv -o host.model");
  CHECK(refused.code == 1);
  check_holds(refused.err, "'007' is not a plain integer");
}

TEST_CASE("a simulated shop reads back whole, and one seed gives one shop and one model") {
  const Folder folder;
  const std::string simulate = "simulate --events 3000 --products 40 -o ";
  folder.ok(simulate + "a --seed 2");
  folder.ok(simulate + "b --seed 3");
  CHECK((folder.read("a/events.csv") != folder.read("b/events.csv")));
  folder.ok(simulate + "b --seed 2");
  CHECK((folder.read("a/events.csv") == folder.read("b/events.csv")));

  const std::string train = "train a/events.csv --items a/items.csv --method factors -o ";
  folder.ok(train + "one --seed 5 --threads 1");
  folder.ok(train + "two --seed 5 --threads 2");
  folder.ok(train + "other --seed 6");
  CHECK((folder.read("one") == folder.read("two")));
  CHECK((folder.read("one") != folder.read("other")));

  const json model = json::parse(folder.ok("inspect one --json").out);
  CHECK(model["log"]["events"] == 3000);
  CHECK(model["offered"] == 40);
  CHECK(model["category_pages"] == split(folder.read("a/items.csv"), '\n').size() - 41);
  CHECK(model["category_pages"] > 0);
  CHECK(model["feedback"] == json{"mouse", "scroll", "time_on_page", "views"});
  CHECK(split(folder.ok("related one --all -k 1").items(), ' ').size() == 40);

  folder.ok(simulate + "c --no-categories --no-feedback");
  CHECK(split(folder.read("c/events.csv"), '\n')[0] == "session,user,item,time,kind");
  CHECK(split(folder.read("c/items.csv"), '\n').size() == 41);
}

TEST_CASE("train and evaluate show that a log of fixed pairs beats bestsellers") {
  const Folder folder;
  Baskets log;
  for (int session = 0; session < 1500; ++session)
    log.add({'a' + std::to_string(session % 30), 'b' + std::to_string(session % 30)}, 1);
  folder.write("events.csv", log.text);
  check_holds(folder.ok("train events.csv -o m").err, "nDCG@10   1.0000  (bestsellers 0.");
  json ndcg;
  for (const std::string& line : split(folder.ok("evaluate events.csv --json").out, '\n')) {
    const json result = json::parse(line);
    ndcg[result["method"].get<std::string>()] = result["ndcg"];
  }
  CHECK(ndcg.size() == 5);
  CHECK(ndcg["counts"] == 1);
  CHECK(ndcg["auto"] == 1);
  CHECK(ndcg["popular"] < 0.2);
}

TEST_CASE("halves runs the paper's eight variants") {
  const Folder folder;
  folder.ok("simulate -o . --events 2500 --products 20");
  const std::string halves = "evaluate events.csv --items items.csv --protocol halves";
  const Words lines = split(folder.ok(halves + " --json").out, '\n');
  REQUIRE(lines.size() == 10);
  const json full = json::parse(lines[8]);
  CHECK(full["method"] == "categories+feedback+attributes");
  CHECK(full["differences"].size() == 8);
  CHECK(full["ndcg_interval"][0] <= full["ndcg"]);
  CHECK(full["with_unvisited"]["ndcg"] > 0);
  const std::string table = folder.ok(halves).out;
  for (const char* part : {"over baseline", "nDCG by products seen", "Presence at", "\nauto "})
    check_holds(table, part);
}
