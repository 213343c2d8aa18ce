#include <string>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "cli/tool.hpp"

using nlohmann::json;
using namespace tool;

TEST_CASE("related prints ranked CSV, with exactly min(k, eligible) rows") {
  const TeaShop shop;
  const Result result = shop.ok("related shop.model mug -k 5");
  CHECK(split(result.out, '\n')[0] == "item,rank,related,score,basis");
  CHECK(result.items() == "tea spoon tray honey pen");
  CHECK(result.column(1) == "1 2 3 4 5");
  CHECK(result.column(4) == "together together together together popular");
  CHECK(result.err.empty());
  CHECK(shop.ok("related shop.model mug -k 0").out == "item,rank,related,score,basis\n");
  CHECK(shop.ok("related shop.model mug -k 99999999999").items() == "tea spoon tray honey pen ink");
  CHECK(shop.ok("related shop.model --all -k 1").column(0) == "honey ink mug pen spoon tea tray");
  CHECK(shop.ok("related shop.model mug --significant").items() == "tea spoon tray honey");
}

TEST_CASE("filters and rules apply before a list is cut") {
  const TeaShop shop;
  const auto list = [&](const std::string& filters) {
    const std::string items = shop.ok("related shop.model mug -k 2 " + filters).items();
    CHECK(shop.ok("recommend " + filters + " shop.model mug -k 2").items() == items);
    return items;
  };
  shop.write("some.csv", "item\ntea\ntray\nink\n");
  shop.write("none.csv", "item\n");
  shop.write("rules.csv", "item,related,rule\nmug,ink,pin\nmug,tea,block\n");
  CHECK(list("--only some.csv") == "tea tray");
  CHECK(list("--only none.csv").empty());
  CHECK(list("--exclude some.csv") == "spoon honey");
  CHECK(list("--rules rules.csv") == "ink spoon");
  CHECK(list("--where brand=leaf") == "tea honey");
  CHECK(list("--where brand=Smith --where Brand=Leaf") == "tea spoon");
  CHECK(list("--where price>=8") == "tray honey");
  CHECK(list("--where price>8") == "tray pen");
  CHECK(list("--where price<8 --where brand=Leaf") == "tea");
  CHECK(shop.ok("related shop.model mug --at-most brand=1").items() == "tea spoon pen");
  CHECK(shop.ok("related shop.model mug -k 1 --rules rules.csv").column(4) == "pinned");

  const Result unknown = shop.run("related shop.model mug --where colour=red");
  CHECK(unknown.code == 1);
  check_holds(unknown.err, "no attribute 'colour'");
}

TEST_CASE("recommend leaves out what was seen unless asked, and ranks a supplied list") {
  const TeaShop shop;
  const Result result = shop.ok("recommend shop.model tea mug -k 2");
  CHECK(split(result.out, '\n')[0] == "session,rank,item,score,basis");
  CHECK(result.items() == "spoon tray");
  CHECK(shop.ok("recommend shop.model tea mug -k 2 --include-seen").items() == "mug tea");
  const Result nothing_seen = shop.ok("recommend shop.model  -k 2");  // An empty word.
  CHECK(nothing_seen.items() == "pen ink");
  CHECK(nothing_seen.err.empty());
  shop.write("found.csv", "item\nink\nhoney\nspoon\n");
  CHECK(shop.ok("recommend shop.model mug --rank found.csv").items() == "spoon honey ink");
}

TEST_CASE("sessions come in any order of rows, and are answered in the order of their first") {
  const TeaShop shop;
  shop.write("now.csv",
             "session,item,kind\nb,mug,view\na,pen,view\nc,gone,view\nb,tea,cart\n"
             "b,spoon,impression\n");
  const Result result = shop.run("recommend shop.model --sessions - -k 1", {.input = "now.csv"});
  CHECK(result.column(0) == "b a c");
  CHECK(result.items() == "spoon ink pen");
  CHECK(result.err == "shoprec: 1 unknown item in standard input: 'gone'\n");

  shop.write("shared.csv", "user,session,item\nann,1,mug\nbob,1,pen\nann,1,tea\ncy,,ink\n");
  const Result shared = shop.ok("recommend shop.model --sessions shared.csv -k 1");
  CHECK(shared.items() == "spoon ink pen");
  CHECK(shared.column(0) == "1 1 cy");
  CHECK(shared.column(5) == "ann bob cy");
}

TEST_CASE("a session's times and feedback reach the model") {
  const Folder folder;
  folder.ok("simulate -o . --events 3000 --products 40");
  folder.ok("train events.csv --items items.csv --method counts -o shop.model");
  const Words items = split(folder.ok("related shop.model --all -k 1").column(0), ' ');
  const auto list = [&](const std::string& first, const std::string& second) {
    folder.write("now.csv", "session,item,time,time_on_page\ns," + items[0] + ',' + first + "\ns," +
                                items[1] + ',' + second + '\n');
    return folder.ok("recommend shop.model --sessions now.csv").column(3);
  };
  const auto plain = [&](const std::string& seen) {
    return folder.ok("recommend shop.model " + seen).column(3);
  };
  CHECK(list("1,", "2,") == plain(items[0] + ' ' + items[1]));
  CHECK(list("2,", "1,") == plain(items[1] + ' ' + items[0]));
  CHECK(list("2,", "1,") != list("1,", "2,"));
  CHECK(list("1,1", "2,900") != list("1,900", "2,1"));
}

TEST_CASE("unknown ids are named, or counted if there are many, and are no failure") {
  const TeaShop shop;
  const Result one = shop.ok("recommend shop.model kettle mug kettle -k 1");
  CHECK(one.items() == "tea");
  CHECK(one.err == "shoprec: 1 unknown item: 'kettle'\n");
  const Result many = shop.ok("related shop.model a b c d e f g h i j k l -k 1");
  check_holds(many.err, "12 unknown items: 'a', 'b'");
  check_holds(many.err, "'j' and 2 more");
  shop.write("gone.csv", "item\nkettle\n");
  check_holds(shop.ok("related shop.model mug --exclude gone.csv").err, "in gone.csv: 'kettle'");
  check_holds(shop.ok("inspect shop.model kettle").err, "'kettle'");
}

TEST_CASE("a reason is extra columns in CSV, and nests in JSON") {
  const TeaShop shop;
  const Result csv = shop.ok("related shop.model tea -k 2 --reasons");
  CHECK(split(csv.out, '\n')[0] == "item,rank,related,score,basis,because,count,expected,shared");
  CHECK(csv.items() == "mug honey");
  CHECK(csv.column(6) == "40 0");
  CHECK(csv.column(8) == " brand=Leaf");

  const json line = json::parse(shop.ok("related shop.model tea -k 1 --reasons --json").out);
  CHECK(line["related"] == "mug");
  CHECK(line["rank"] == 1);
  CHECK(line["score"] == std::stod(csv.column(3)));
  CHECK(line["reason"]["because"] == "tea");
  CHECK(line["reason"]["count"] == 40);
  // The totals of pair counts are 40 for tea, 75 for the mug and 750 for all.
  CHECK(line["reason"]["expected"] == 40.0 * 75 / 750);
}

TEST_CASE("odd ids stay text in a spreadsheet, exact in JSON and harmless on a terminal") {
  const Folder folder;
  Baskets log;
  log.add({"-a", "=1+1"}, 4);
  log.add({"-a", "\"say \"\"hi\"\", 茶\""}, 3);
  log.add({"-a", "x\x1b[2Jy"}, 2);
  folder.write("events.csv", log.text);
  folder.ok("train events.csv --method counts -o shop.model");

  const std::string csv = folder.ok("related shop.model -- -a").out;
  check_holds(csv, "\n'-a,1,'=1+1,");
  check_holds(csv, ",\"say \"\"hi\"\", 茶\",");
  const Words lines = split(folder.ok("related shop.model --json -- -a").out, '\n');
  REQUIRE(lines.size() == 3);
  CHECK(json::parse(lines[0])["related"] == "=1+1");
  CHECK(json::parse(lines[1])["related"] == "say \"hi\", 茶");
  CHECK(json::parse(lines[2])["related"] == "x\x1b[2Jy");

  const Result screen = folder.on_terminal("related shop.model -- -a gone\x1b[2J");
  CHECK(screen.out.find('\x1b') == std::string::npos);
  check_holds(screen.out, "x\\x1b[2Jy");
  const Words rows = split(screen.out, '\n');
  // 茶 is three bytes, and two columns wide.
  CHECK(rows.at(3).find('.') == rows.at(2).find('.') + 1);
}

TEST_CASE("a terminal gets an aligned table with titles") {
  const TeaShop shop;
  const Result result = shop.on_terminal("related shop.model mug -k 2 --reasons");
  CHECK(result.code == 0);
  const Words lines = split(result.out, '\n');
  REQUIRE(lines.size() == 4);
  CHECK(lines[1] == "mug: Blue mug");
  CHECK(lines[2].find("Green tea") == lines[0].find("title"));
  CHECK(lines[3].find("Steel spoon") == lines[0].find("title"));
  CHECK(lines[3].find("with mug in 20 baskets, 2.0 expected") == lines[0].find("reason"));
  check_holds(shop.ok("related shop.model mug --table").out, "mug: Blue mug");
}

TEST_CASE("many lists are the same on any number of threads" * doctest::test_suite("threads")) {
  const TeaShop shop;
  Baskets now;
  for (int round = 0; round < 1000; ++round) {
    for (const char* item : {"mug", "pen", "tea", "ink", "tray"}) now.add({item}, 1);
  }
  shop.write("now.csv", now.text);
  const Result one = shop.ok("recommend shop.model --sessions now.csv --threads 1");
  CHECK(split(one.out, '\n').size() == 1 + 5000 * 6);
  CHECK((shop.ok("recommend shop.model --sessions now.csv --threads 2").out == one.out));
}
