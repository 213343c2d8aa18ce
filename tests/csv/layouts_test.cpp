// Each layout, saved in each way, must give the Shop of a clean copy that no reader has touched.
// Training sees nothing but the Shop, so the same Shop gives the same lists.
#include <doctest/doctest.h>

#include <cstddef>
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include <shoprec/data/index_shop.hpp>
#include <shoprec/io/csv.hpp>

#include "saving.hpp"
#include "support.hpp"

namespace {

using namespace shoprec;
using namespace csv_test;
using Clean = std::vector<Event<>>;
using CleanProducts = std::vector<Product<>>;

Lines contents(const IndexedShop<std::string>& indexed) {
  const auto& [log, catalogue, summary] = indexed.shop;
  Lines lines{text("ordered ", static_cast<int>(log.ordered))};
  for (Index basket = 0; basket < log.baskets.size(); ++basket) {
    std::string line = text("visitor ", log.visitor(basket));
    for (Index at = log.baskets.starts[basket]; at < log.baskets.starts[basket + 1]; ++at) {
      line += text(", ", name_of(log.kind(at)), ' ', indexed.items[log.baskets.values[at]]);
      if (!log.times.empty()) line += text(" at ", log.times[at]);
      for (const FeedbackColumn& column : log.feedback)
        line += text(' ', column.name, ' ', column.values[at]);
    }
    lines.push_back(line);
  }
  for (Index item = 0; item < indexed.items.size(); ++item) {
    std::string line = text(indexed.items[item], " '", catalogue.titles[item], "' standing ",
                            static_cast<int>(catalogue.standing[item]));
    for (const Index feature : catalogue.features[item])
      line += text(", ", catalogue.feature_keys[feature]);
    lines.push_back(csv::printable(line));
  }
  for (Index alias = 0; alias < indexed.items.aliases.size(); ++alias)
    lines.push_back(
        text(indexed.items.aliases[alias], " is ", indexed.items[indexed.items.aliased[alias]]));
  return lines;
}

void check_layout(const std::string& log, const Clean& clean, const std::string& catalogue = {},
                  const CleanProducts& clean_products = {}) {
  const Lines expected = contents(index_shop(clean, clean_products));
  for (const Saving& way : ways_of_saving()) {
    INFO(way.name);
    const csv::Products products =
        catalogue.empty() ? csv::Products() : products_of(saved(grid_of(catalogue), way));
    std::istringstream stream(saved(grid_of(log), way));
    csv::Events events(stream, products);
    CHECK(contents(index_shop(events, products)) == expected);
  }
}

constexpr double day = 86'400;
constexpr double march_1 = 1'709'251'200;  // 2024-03-01 00:00 UTC, by `date -u +%s`

Event<> bought(const char* order, const char* item, double time, const char* user = "") {
  return {.session = order, .item = item, .time = time, .kind = "purchase", .user = user};
}

const char* const shopify_orders =
    "Name^Email^Financial Status^Paid at^Created at^Lineitem quantity^Lineitem name^Lineitem sku^"
    "Billing Name^Notes^Cancelled at^Id^Receipt Number\n"
    "#1001^ann@example.com^paid^2024-03-05 02:00:00 +0200^2024-03-01 02:00:00 +0200^1^Shirt - "
    "S^SH-S^"
    "Ann Example^Ring twice,~then wait^^51\n"
    "#1001^ann@example.com^^^^2^Pan 12\" wide^\n"
    "#1002^bob@example.com^partially_refunded^^2024-03-01 19:00:00 -0500^1^Shirt - M^^Bob^^^52\n"
    "#1002^bob@example.com^^^^1^Mug^007\n"
    "#1002^bob@example.com^^^^1^Old cap^CAP\n"
    "#1003^ann@example.com^refunded^^2024-03-03 00:00:00 +0000^1^Mug^007^Ann Example^^^53\n"
    "#1003^ann@example.com^^^^1^Shirt - S^SH-S\n"
    "#1004^cy@example.com^paid^^2024-03-04 00:00:00 +0000^1^Mug^007^Cy^^2024-03-04 09:00:00 "
    "+0000^54\n"
    "#1004^cy@example.com^^^^1^Pan 12\" wide^";

const Clean shopify_clean{bought("a", "shirt", march_1), bought("a", "pan", march_1),
                          bought("b", "shirt", march_1 + day), bought("b", "mug", march_1 + day),
                          bought("b", "CAP", march_1 + day)};

std::string shopify_rows() {
  return "\nshirt^Shirt^<p>Soft,~light</p>^Acme^Tops^cotton, "
         "summer^true^Size^S^SH-S^shopify^0^deny^20.00^"
         "https://example.com/1.jpg^active\n"
         "shirt^^^^^^^^M^SH-M^shopify^4^deny^22.00\n"
         "shirt^^^^^^^^^^^^^^https://example.com/2.jpg\n"
         "pan^Pan 12\" wide^^Acme^Kitchen^^true^Title^Default Title^^^0^deny^35.50^^active\n"
         "mug^Mug^^Potter^Kitchen^summer^true^Title^Default "
         "Title^'007^shopify^0^deny^8.00^^active\n"
         "mug^^^^^^^^^^^^^^https://example.com/3.jpg\n"
         "bowl^Bowl^^Potter^Kitchen^^true^Title^Default Title^BO^shopify^-2^continue^9.00^^active\n"
         "vase^Vase^^Potter^Kitchen^^true^Title^Default Title^^^^deny^9.00^^draft";
}

CleanProducts shopify_products(const std::string& price) {
  const auto kitchen = [&](const char* vendor, double amount) {
    return std::vector<Attribute>{{"vendor", vendor}, {"type", "Kitchen"}, {price, amount}};
  };
  CleanProducts products{
      {.item = "shirt",
       .attributes = {{"vendor", "Acme"},
                      {"type", "Tops"},
                      {"tags", Lines{"cotton", "summer"}},
                      {"size", Lines{"S", "M"}},
                      {price, 20.0}},
       .title = "Shirt",
       .aliases = {"SH-S", "SH-M"}},
      {.item = "mug",
       .attributes = kitchen("Potter", 8),
       .title = "Mug",
       .available = false,
       .aliases = {"007"}},
      {.item = "pan", .attributes = kitchen("Acme", 35.5), .title = "Pan 12\" wide"},
      {.item = "bowl", .attributes = kitchen("Potter", 9), .title = "Bowl", .aliases = {"BO"}},
      {.item = "vase", .attributes = kitchen("Potter", 9), .title = "Vase", .available = false}};
  products[1].attributes.push_back({"tags", "summer"});
  return products;
}

TEST_CASE("Shopify orders and products, under the older and the newer names") {
  check_layout(
      shopify_orders, shopify_clean,
      "Handle^Title^Body (HTML)^Vendor^Type^Tags^Published^Option1 Name^Option1 Value^Variant SKU^"
      "Variant Inventory Tracker^Variant Inventory Qty^Variant Inventory Policy^Variant Price^"
      "Image Src^Status" +
          shopify_rows(),
      shopify_products("variant price"));
  check_layout(
      shopify_orders, shopify_clean,
      "URL handle^Title^Description^Vendor^Type^Tags^Published on online store^Option1 name^"
      "Option1 value^SKU^Inventory tracker^Inventory quantity^Continue selling when out of stock^"
      "Price^Product image URL^Status" +
          shopify_rows(),
      shopify_products("price"));
}

TEST_CASE("WooCommerce products, with orders by SKU") {
  check_layout(
      "Order Number^Order Status^Order Date^Customer ID^Item #^SKU^Item Name^Quantity (- Refund)\n"
      "7^Completed^2024-03-01 00:00^0^1^hood-red^Hoodie - Red^1\n"
      "7^Completed^2024-03-01 00:00^0^2^=belt^Belt^1\n"
      "8^Processing^2024-03-02 00:00^0^1^^Tee - Blue^1\n"
      "8^Processing^2024-03-02 00:00^0^2^hood-blue^Hoodie - Blue^1\n"
      "8^Processing^2024-03-02 00:00^0^3^=belt^Belt^0\n"
      "9^Failed^2024-03-03 00:00^5^1^=belt^Belt^1",
      {bought("a", "40", march_1), bought("a", "50", march_1), bought("b", "60", march_1 + day),
       bought("b", "40", march_1 + day)},
      "ID^Type^SKU^Name^Published^Description^In stock?^Regular "
      "price^Categories^Tags^Images^Parent^"
      "Attribute 1 name^Attribute 1 value(s)^Attribute 1 visible\n"
      "40^variable^hood^Hoodie^1^Warm.^1^^Clothing > "
      "Hoodies^^https://example.com/h.jpg^^Colour^Red, Blue^1\n"
      "41^variation^hood-red^Hoodie - Red^1^^0^45^^^^hood^Colour^Red\n"
      "42^variation^hood-blue^Hoodie - Blue^1^^backorder^42,50^^^^hood^Colour^Blue\n"
      "50^simple, virtual^'=belt^Belt^-1^^1^20^Extras, Sale^black\\, matt\n"
      "60^variable^^Tee^1^^1^^Clothing\n"
      "61^variation^^Tee - Blue^1^^0^10^^^^id:60^Colour^Blue",
      {{.item = "40",
        .attributes = {{"categories", Lines{"Clothing", "Clothing > Hoodies"}},
                       {"colour", Lines{"Red", "Blue"}},
                       {"regular price", 42.5}},
        .title = "Hoodie",
        .aliases = {"41", "42", "hood", "hood-red", "hood-blue"}},
       {.item = "50",
        .attributes = {{"categories", Lines{"Extras", "Sale"}},
                       {"tags", "black, matt"},
                       {"regular price", 20.0}},
        .title = "Belt",
        .available = false,
        .aliases = {"=belt"}},
       {.item = "60",
        .attributes = {{"categories", "Clothing"}, {"colour", "Blue"}, {"regular price", 10.0}},
        .title = "Tee",
        .available = false,
        .aliases = {"61"}}});
}

TEST_CASE("Google Analytics 4 events, with a Merchant Center feed") {
  check_layout(
      "event_date^event_timestamp^event_name^user_id^user_pseudo_id^ga_session_id^transaction_id^"
      "items.item_id^item_name^price^quantity\n"
      "20240301^1709251200000000^view_item_list^^11.5^900^^tv^TV^300\n"
      "20240301^1709251201000000^view_item^^11.5^900^^sock-s^Sock^3\n"
      "20240301^1709251202000000^add_to_cart^u7^11.5^900^^sock-l^Sock^3^1\n"
      "20240301^1709251203000000^page_view^u7^11.5^900^^(not set)^(not set)\n"
      "20240301^1709251204000000^purchase^u7^11.5^900^T1^cord^Cord^5^2\n"
      "20240301^1709251205000000^view_item^^12.5^900^^tv^TV^300\n"
      "20240301^1709251206000000^remove_from_cart^^12.5^900^^cord^Cord^5^1\n"
      "20240302^1709337600000000^view_item^^11.5^901^^tv^TV^300",
      {{"a", "sock", march_1 + 1, "view", "x"},
       {"a", "sock", march_1 + 2, "cart", "x"},
       {"a", "cord", march_1 + 4, "purchase", "x"},
       {"b", "tv", march_1 + 5, "view", "y"},
       {"c", "tv", march_1 + day, "view", "x"}},
      "id^title^description^link^price^availability^brand^item_group_id^size^product_type\n"
      "sock-s^Sock S^Wool^https://example.com/s^3.00 USD^out_of_stock^Knit^sock^S^Wear > Feet\n"
      "sock-l^Sock XL^Wool^https://example.com/l^3.50 USD^in stock^Knit^sock^XL^Wear > Feet\n"
      "tv^TV 55\" flat^A 55\" screen^https://example.com/t^1,300.00 USD^preorder^Volt\n"
      "cord^Cord^^https://example.com/c^5.00 USD^out of stock^Volt",
      {{.item = "sock",
        .attributes = {{"price", 3.0},
                       {"brand", "Knit"},
                       {"size", Lines{"S", "XL"}},
                       {"product_type", Lines{"Wear", "Wear > Feet"}}},
        .title = "Sock S",
        .aliases = {"sock-s", "sock-l"}},
       {.item = "tv",
        .attributes = {{"price", 1300.0}, {"brand", "Volt"}},
        .title = "TV 55\" flat"},
       {.item = "cord",
        .attributes = {{"price", 5.0}, {"brand", "Volt"}},
        .title = "Cord",
        .available = false}});
}

TEST_CASE("Amazon Personalize interactions and items") {
  check_layout(
      "USER_ID^ITEM_ID^TIMESTAMP^EVENT_TYPE^EVENT_VALUE^IMPRESSION\n"
      "1^007^1709251200^click^^007|7|8\n1^7^1709251260^Purchase^19.5\n2^7^1709251300^View",
      {{"", "007", march_1, "view", "x"},
       {"", "7", march_1 + 60, "purchase", "x"},
       {"", "7", march_1 + 100, "view", "y"}},
      "ITEM_ID^GENRES^PRICE^CREATION_TIMESTAMP\n007^Spy|Action^5^1500000000\n7^Crime^6^1500000001",
      {{"007", {{"genres", Lines{"Spy", "Action"}}, {"price", 5.0}}},
       {"7", {{"genres", "Crime"}, {"price", 6.0}}}});
}

TEST_CASE("invoices with cancellations, guests and dates that a later row settles") {
  check_layout(
      "InvoiceNo^StockCode^Description^Quantity^InvoiceDate^UnitPrice^CustomerID^Country\n"
      "536365^85123A^HEART HOLDER^6^3/1/2024 0:00^2.55^17850.0^France\n"
      "536365^71053^LANTERN^6^3/1/2024 0:00^3.39^17850.0^France\n"
      "C536379^71053^LANTERN^-1^3/2/2024 9:41^3.39^17850.0^France\n"
      "536380^22139^^-56^3/2/2024 11:52^0\n"
      "536381^71053^LANTERN^1^3/14/2024 0:01^3.39^^Spain",
      {bought("a", "85123A", march_1, "x"), bought("a", "71053", march_1, "x"),
       bought("b", "71053", march_1 + 13 * day + 60)});
}

TEST_CASE("clicks in which only a purchase has a transaction") {
  check_layout(
      "timestamp^visitorid^event^itemid^transactionid\n1709251200000^5^view^10\n"
      "1709251201000^5^addtocart^11\n1709251202000^5^transaction^11^400\n1709251203000^6^view^10",
      {{"", "10", march_1, "view", "x"},
       {"", "11", march_1 + 1, "cart", "x"},
       {"", "11", march_1 + 2, "purchase", "x"},
       {"", "10", march_1 + 3, "view", "y"}});
}

TEST_CASE("a log of event types and values, whose id is a row number, joins its catalogue") {
  check_layout(
      "id^userID^objectID^eventType^eventValue^lastModified\n"
      "1^9^263^pageview^3^2024-03-01 00:00:00\n2^9^263^scroll^40^2024-03-01 00:00:00\n"
      "3^9^57^order^1^2024-03-01 00:01:00",
      {{"", "263", march_1, "view", "x", {{"views", 3}, {"scroll", 40}}},
       {"", "57", march_1 + 60, "purchase", "x"}},
      "id_serial^id_typ^zeme^AVG(cena)\n263^3^Česko:Polsko^2099.0000\n57^3^Česko^997.6000",
      {{"263", {{"id_typ", "3"}, {"zeme", Lines{"Česko", "Polsko"}}, {"AVG(cena)", 2099.0}}},
       {"57", {{"id_typ", "3"}, {"zeme", "Česko"}, {"AVG(cena)", 997.6}}}});
}

TEST_CASE("FIMI baskets") {
  const Lines expected =
      contents(index_shop(std::vector<Lines>{{"0", "1", "2"}, {"30"}, {"1", "30"}}));
  for (const char* file : {"0 1 2 \n30 \n1 30 \n", "0 1 2\r\n30\r\n\r\n1  30",
                           "\xef\xbb\xbf"
                           "0 1 2\n30\n1 30\n"}) {
    std::istringstream stream(file);
    CHECK(contents(index_shop(csv::Events(stream))) == expected);
  }
  CHECK(read("whole milk,tea\ntea\n", {.baskets = true}).events ==
        Lines{"1 whole milk", "1 tea", "2 tea"});
}

const std::filesystem::path exports = std::filesystem::path(SHOPREC_SHARED_DIR) / "exports";

// The counts are those of Python's csv module.
TEST_CASE("real exports are read as they stand" *
          doctest::skip(!std::filesystem::exists(exports))) {
  const csv::Products tours(exports / "travel-catalogue.csv");
  csv::Events feedback(exports / "travel-feedback.csv", tours);
  const LogSummary travel = index_shop(feedback, tours).shop.summary;
  CHECK(tours.report().column("id") == "id_serial");
  CHECK(feedback.report().column("item") == "objectID");
  CHECK(travel.events == 3000);
  CHECK(travel.items == 782);
  CHECK(travel.listed == 727);

  const LogSummary views = index_shop(csv::Events(exports / "diginetica-views.csv")).shop.summary;
  CHECK(views.baskets == 686);
  CHECK(views.items == 2130);
  CHECK(csv::Products(exports / "shopify-products.csv").size() == 20);
}

}  // namespace
