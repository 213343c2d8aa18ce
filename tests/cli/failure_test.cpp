#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "cli/tool.hpp"

using namespace tool;

namespace {

/// Each command must exit with the code, print nothing, and name its cause.
void check_refused(const Folder& folder, int code,
                   const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& refusal : cases) {
    INFO(refusal.first);
    const Result result = folder.run(refusal.first);
    CHECK(result.code == code);
    CHECK(result.out.empty());
    check_holds(result.err, refusal.second);
  }
}

}  // namespace

TEST_CASE("every command has help with an example, and takes --threads") {
  const Folder folder;
  const std::string help = folder.ok("--help").out;
  for (const std::string name :
       {"train", "add", "related", "recommend", "inspect", "evaluate", "report", "simulate"}) {
    check_holds(help, "\n  " + name + ' ');
    const std::string own = folder.ok(name + " --help").out;
    check_holds(own, "\n  shoprec " + name + ' ');
    check_holds(own, "--threads");
  }
  CHECK(folder.ok("--version").out == "shoprec " SHOPREC_VERSION "\n");
}

TEST_CASE("a bad command line exits 2") {
  check_refused(TeaShop(), 2,
                {{"", "name a command"},
                 {"fly", "fly"},
                 {"train events.csv", "--output"},
                 {"train events.csv -o m --fast", "--fast"},
                 {"train events.csv -o m --method best", "auto, counts, factors or paper"},
                 {"train events.csv -o m --seed -1", "--seed"},
                 {"train events.csv -o m --threads 5000", "from 0 to 1024"},
                 {"train events.csv -o m --since soon", "'soon' is not a date"},
                 {"train events.csv events.csv -o m", "--pairs"},
                 {"train events.csv --pairs --method factors -o m", "needs a log"},
                 {"train events.csv --pairs --kinds view -o m", "excludes"},
                 {"train - --items - -o m", "standard input"},
                 {"related shop.model", "items or --all"},
                 {"related shop.model mug --all", "items or --all"},
                 {"related shop.model mug -k -1", "not '-1'"},
                 {"related shop.model mug -k 2.5", "not '2.5'"},
                 {"related shop.model mug --only  -k 2", "--only"},
                 {"related shop.model mug --where brand", "NAME=VALUE"},
                 {"related shop.model mug --where price<nan", "a number"},
                 {"related shop.model mug --at-most brand=0", "from 1"},
                 {"recommend shop.model", "items or --sessions"},
                 {"evaluate events.csv --protocol thirds", "strangers or halves"},
                 {"simulate -o new --events 0", "--events"},
                 {"simulate -o new --products 99999999999", "--products"}});
}

TEST_CASE("bad input exits 1 with the file, line and cause, and leaves the old model whole") {
  const TeaShop shop;
  const std::string model = shop.read("shop.model");
  shop.write("empty.csv", "");
  shop.write("header.csv", "session,item\n");
  shop.write("columns.csv", "session,weather\na,rain\n");
  shop.write("ragged.csv", "session,item\na,mug\nb,tea,extra\nc,pen\n");
  shop.write("nan.csv", "session,item,scroll\na,mug,1\na,tea,2\na,pen,3\nb,tea,inf\n");
  shop.write("other.csv", "item,brand\nkettle,Steam\n");
  shop.write("rules.csv", "item,related,rule\nmug,tea,maybe\n");
  shop.write("pairs.csv", "item,related,count\nmug,tea,many\n");
  shop.write("cut.model", model.substr(0, model.size() / 2));
  check_refused(shop, 1,
                {{"train absent.csv -o shop.model", "absent.csv: cannot be read"},
                 {"train empty.csv -o shop.model", "empty.csv: the file is empty"},
                 {"train header.csv -o shop.model", "header.csv: the log has no events"},
                 {"train columns.csv -o shop.model", "--item-column"},
                 {"train ragged.csv -o shop.model", "shoprec: ragged.csv, line 3"},
                 {"train nan.csv -o shop.model", "shoprec: nan.csv, line 5"},
                 {"train events.csv --items other.csv -o shop.model", "catalogue lists none"},
                 {"train events.csv --kinds purchase -o shop.model", "events.csv: none of"},
                 {"train pairs.csv --pairs -o shop.model", "pairs.csv, line 2"},
                 {"train empty.csv --pairs -o shop.model", "empty.csv: the table of pairs"},
                 {"add shop.model --items empty.csv -o shop.model", "empty.csv"},
                 {"related shop.model mug --rules rules.csv", "rules.csv, line 2"},
                 {"recommend shop.model --sessions ragged.csv", "ragged.csv, line 3"},
                 {"related absent.model mug", "absent.model"},
                 {"related events.csv mug", "events.csv"},
                 {"inspect cut.model", "cut.model"}});
  CHECK((shop.read("shop.model") == model));
}

TEST_CASE("a disk that fills while saving leaves the old model whole") {
  const TeaShop shop;
  const std::string model = shop.read("shop.model");
  const Result result = shop.run("train events.csv -o shop.model", {.file_bytes = 700});
  CHECK(result.code == 1);
  check_holds(result.err, "cannot write shop.model");
  CHECK((shop.read("shop.model") == model));
}

TEST_CASE("an output that cannot be written is noticed before anything is read") {
  check_refused(Folder(), 1,
                {{"train absent.csv -o no/folder/shop.model", "cannot write no/folder/shop.model"},
                 {"train absent.csv -o .", "cannot write ."}});
}

TEST_CASE("an output never overwrites an input") {
  const TeaShop shop;
  const std::string before = shop.read("events.csv") + shop.read("items.csv");
  std::filesystem::create_symlink("events.csv", shop.path("link"));
  check_refused(shop, 2,
                {{"train events.csv -o ./events.csv", "is an input"},
                 {"train events.csv -o link", "is an input"},
                 {"train events.csv --items items.csv -o items.csv", "is an input"},
                 {"add shop.model --items items.csv -o items.csv", "is an input"},
                 {"report shop.model -o shop.model", "is an input"},
                 {"simulate -o .", "not written by simulate"}});
  CHECK(shop.run("train - -o events.csv", {.input = "events.csv"}).code == 2);
  CHECK((shop.read("events.csv") + shop.read("items.csv") == before));
}

TEST_CASE("a full standard output is a failure, and a closed pipe is not") {
  const TeaShop shop;
  const int full = open("/dev/full", O_WRONLY);
  const Result failed = shop.run("related shop.model --all", {.out = full});
  close(full);
  CHECK(failed.code == 1);
  check_holds(failed.err, "No space left");

  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  close(ends[0]);
  const Result left = shop.run("related shop.model --all", {.out = ends[1]});
  close(ends[1]);
  CHECK(left.code == 0);
  CHECK(left.err.empty());
}
