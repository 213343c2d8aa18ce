// Catalogues, the small tables, and output.
#include <doctest/doctest.h>

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <variant>
#include <vector>

#include <shoprec/core/random.hpp>
#include <shoprec/io/csv.hpp>

#include "support.hpp"

namespace {

using namespace shoprec;
using namespace csv_test;

/// Each product's id and attributes; a number has a '#' before it, and a list a '|' after each
/// text.
Lines attributes_of(const std::string& file, const csv::ProductOptions& options = {}) {
  Lines lines;
  for (const Product<>& product : products_of(file, options)) {
    std::string line = product.item;
    for (const auto& [name, value] : product.attributes) {
      line += text(' ', name, '=');
      if (const auto* word = std::get_if<std::string>(&value)) line += *word;
      if (const auto* number = std::get_if<double>(&value)) line += text('#', *number);
      if (const auto* list = std::get_if<Lines>(&value)) {
        for (const std::string& element : *list) line += element + '|';
      }
    }
    lines.push_back(line);
  }
  return lines;
}

TEST_CASE("a column is text, a number or a list, as all its cells show") {
  CHECK(
      attributes_of("item,location,photo,size,words,zip,brand_id,page\nA,top,face,38,a|b,007,5,1\n"
                    "B,left,side,M,c,12,5,2\n") ==
      Lines{"A location=top photo=face size=38 words=a|b| zip=007 brand_id=5 page=#1",
            "B location=left photo=side size=M words=c zip=12 brand_id=5 page=#2"});
  CHECK(attributes_of("item,ratio,city,weight\nA,16:9,\"Paris, TX\",1 kg\nB,4:3,Paris,500 g\n") ==
        Lines{"A ratio=16:9 city=Paris, TX weight=1 kg", "B ratio=4:3 city=Paris weight=500 g"});
}

TEST_CASE("prices are read with any currency and either decimal mark") {
  for (const char* price :
       {"1234.5", "1234,50", "1,234.50", "1.234,50", "1 234,5", "1\u00a0234,5 Kč", "$1,234.50",
        "1234.50 USD", "EUR 1.234,50", "1'234.50", "1.234,50 €", "1.2345e3"}) {
    INFO(std::string(price));
    CHECK(attributes_of(text("item;price\nA;", price, '\n')) == Lines{"A price=#1234.5"});
  }
  CHECK(attributes_of("item,price\nA,'-5\nB,on request\n") == Lines{"A price=#-5", "B"});
}

TEST_CASE("1.234 is settled by the column, the file or an option, or not at all") {
  CHECK(attributes_of("item;price\nA;1.234\nB;9,5\n") == Lines{"A price=#1234", "B price=#9.5"});
  CHECK(attributes_of("item;price;kg\nA;1.234;0.5\n") == Lines{"A price=#1.234 kg=#0.5"});
  CHECK(attributes_of("item;price\nA;1.234\n", {.decimal_mark = csv::DecimalMark::comma}) ==
        Lines{"A price=#1234"});
  CHECK_SAYS(catalogue_error("item;price\nA;1.234\n"), "give --decimal-mark point");
}

TEST_CASE("ids, addresses and prose are not attributes, unless an option asks") {
  std::string file = "item,page,maker,about,ref,colour\n";
  for (int row = 0; row < 60; ++row)
    file += text('i', row, ",https://example.com/a,ann@example.com,", repeated("word ", 40), ",r",
                 row, ",red\n");
  CHECK(attributes_of(file).front() == "i0 colour=red");
  CHECK(attributes_of(file, {.attribute_columns = {"ref"}, .ignore_columns = {"Colour"}}).front() ==
        "i0 ref=r0");
}

TEST_CASE("a short description is the title where there is no other") {
  CHECK(products_of("item,description\nA,RED MUG\n")[0].title == "RED MUG");
  CHECK(products_of("item,description,name\nA,RED MUG,Mug\n")[0].title == "Mug");
  CHECK(products_of("item,description\nA," + repeated("word ", 40))[0].title.empty());
}

TEST_CASE("a catalogue's id is not a row number where it has a better one") {
  CHECK(products_of("id,sku\n1,A\n2,B\n")[0].item == "A");
  CHECK(products_of("id,gtin\n1,4001\n2,4002\n")[0].item == "1");
  CHECK(products_of("Item,ID,Name\nProduct,71,Mug\nProduct,72,Cup\n")[1].item == "72");
  CHECK(products_of("nr,was\n7,Mug\n", {.id_column = "nr", .title_column = "was"})[0].title ==
        "Mug");
  std::string file = "id,shop_id\n";
  for (int row = 1; row <= 30; ++row) file += text(row, ',', 7 * row, '\n');
  CHECK(catalogue_error(file) ==
        "items.csv: either 'id' or 'shop_id' could be the id; name one with --id-column");
}

TEST_CASE("products can go by their SKUs, and one without a SKU keeps its id") {
  const csv::Products products = products_of(
      "ID,SKU,Parent\n40,hood,\n41,hood-red,hood\n60,,\n61,tee-red,id:60\n", {.id_column = "SKU"});
  REQUIRE(products.size() == 2);
  CHECK(products[0].item == "hood");
  CHECK(products[0].aliases == Lines{"40", "hood-red", "41"});
  CHECK(products[1].item == "60");
  CHECK(products[1].aliases == Lines{"tee-red", "61"});
}

TEST_CASE("a catalogue marks categories and what is not available") {
  const csv::Products products =
      products_of("item,available,is_category\nA,no,0\nB,,1\nTotal,,1\n");
  REQUIRE(products.size() == 2);
  CHECK((!products[0].available && !products[0].is_category));
  CHECK((products[1].available && products[1].is_category));
  CHECK(products.report().notes == Lines{"2 products, 1 of them out of stock or unpublished"});
  CHECK(!products_of("item,stock\nA,0\n")[0].available);
  CHECK(products_of("item,stock\nA,0\n", {.available_column = "none"})[0].available);
}

TEST_CASE("a discontinued product is not available, and a word that is not known is counted") {
  const csv::Products products = products_of(
      "item,discontinued,availability\nA,1,in stock\nB,0,https://schema.org/OutOfStock\n"
      "C,0,https://schema.org/InStock\nD,,ask us\n");
  Lines available;
  for (const auto& product : products) {
    if (product.available) available.push_back(product.item);
  }
  CHECK(available == Lines{"C", "D"});
  CHECK_SAYS(products.report().notes.front(), "no known word: 1 row");
}

TEST_CASE("a parent of -1 is no parent") {
  CHECK(products_of("item,parent_id\nA,-1\nB,-1\nC,A\n").size() == 2);
}

TEST_CASE("a bad catalogue is named with its cause") {
  CHECK(catalogue_error("") == "items.csv: the file is empty");
  CHECK_SAYS(catalogue_error("item,price\n"), "no row below the header");
  CHECK_SAYS(catalogue_error("colour,price\nred,1\n"), "name it with --id-column");
  CHECK_SAYS(catalogue_error("item,price\nA,1\nB,NaN\n"), "line 3: the cell in 'price' is NaN");
}

Lines items_of(const std::string& file) {
  std::istringstream stream(file);
  return csv::read_items(stream);
}

TEST_CASE("a list of items may have no rows, but needs its header") {
  CHECK(items_of("item\n007\n\nitem\nwhole milk\n") == Lines{"007", "item", "whole milk"});
  CHECK(items_of("note;SKU\nx;A\n") == Lines{"A"});
  CHECK(items_of("item\n").empty());
  CHECK(error_of([] { items_of("A\nB\n"); }) == "stream: there is no column 'item'");
  CHECK_SAYS(error_of([] { items_of(""); }), "the file is empty");
}

TEST_CASE("rules keep their order, and an unknown one is named by its line") {
  std::istringstream good("rule,item,related\nPin,A,B\nblock,A,C\n");
  Lines rules;
  for (const csv::Rule& rule : csv::read_rules(good))
    rules.push_back(rule.item + (rule.pin ? "+" : "-") + rule.related);
  CHECK(rules == Lines{"A+B", "A-C"});
  std::istringstream bad("item,related,rule\nA,B,boost\n");
  CHECK(error_of([&] { csv::read_rules(bad); }) ==
        "stream, line 2: a rule must be 'pin' or 'block'");
}

TEST_CASE("pair counts come from several parts, of which some are empty") {
  namespace fs = std::filesystem;
  std::string folder = (fs::temp_directory_path() / "shoprec-XXXXXX").string();
  REQUIRE(mkdtemp(folder.data()) != nullptr);
  Lines paths;
  for (const char* part : {"", "item,related,count\nA,A,3\nA,B,2\n", "item,related,count\n",
                           "count,related,item\n1,C,B\n"}) {
    paths.push_back(text(folder, "/part-", paths.size()));
    std::ofstream(paths.back()) << part;
  }
  Lines pairs;
  for (const csv::PairCount& pair : csv::PairCounts(paths))
    pairs.push_back(text(pair.item, pair.related, pair.count));
  fs::remove_all(folder);
  CHECK(pairs == Lines{"AA3", "AB2", "BC1"});

  for (const char* count : {"-1", "1.5", "NaN", "", "1.000"}) {
    std::istringstream stream(text("item,related,count\nA,B,", count, '\n'));
    CHECK_SAYS(error_of([&] { csv::PairCounts(stream).next(); }), "line 2: the count must be");
  }
}

TEST_CASE("output quotes what it must and guards formulas, but not numbers") {
  std::string out;
  csv::append_row(out, "plain", "a,b", "12\"", "=1+1", "-5", -5, 0.25, "@x,y", "a;=b", "");
  CHECK(out == "plain,\"a,b\",\"12\"\"\",'=1+1,'-5,-5,0.25,\"'@x,y\",\"a;=b\",\n");
}

TEST_CASE("any id that is written is read back") {
  Random random(6);
  constexpr std::string_view letters = "'=+-@,;\"\t\n 1a|";
  Lines ids;
  std::string file = "item\n";
  while (ids.size() < 5000) {
    std::string id;
    for (auto size = 1 + random.below(5); size > 0; --size)
      id += letters[random.below(letters.size())];
    if (id.front() <= ' ' || id.back() <= ' ') continue;  // Spaces round a cell are not part of it.
    csv::append_row(file, id);
    ids.push_back(id);
  }
  CHECK(items_of(file) == ids);
}

TEST_CASE("control characters do not reach a terminal") {
  CHECK(csv::printable("a\x1b[2J\n\x7f") == "a\\x1b[2J\\x0a\\x7f");
  CHECK(csv::printable("\xc2\x9b"
                       "1m \xe2\x80\xa8") == "\\xc2\\x9b1m \\xe2\\x80\\xa8");
  CHECK(csv::printable("Žluť 茶 – €") == "Žluť 茶 – €");
  CHECK(products_of("item,a\x1b[1m\nA,x\n").report().lines()[2] == "  text attributes: a\\x1b[1m");
}

}  // namespace
