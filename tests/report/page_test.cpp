#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "report/report.hpp"
#include "shops.hpp"

namespace report_test {
namespace {

using doctest::Contains;
using nlohmann::json;
using shoprec::Method;

/// The page from a mark up to the next `end`.
std::string part(const std::string& page, std::string_view mark, std::string_view end) {
  const std::size_t at = page.find(mark);
  REQUIRE(at != std::string::npos);
  const std::size_t from = at + mark.size();
  return page.substr(from, page.find(end, from) - from);
}

/// What a reader sees, with a bar for each run of tags.
doctest::String words(const Shop& shop) {
  std::string out;
  bool in_tag = false;
  for (const char c : part(report_page(shop), "<main>", "</main>")) {
    if (c == '<' && !out.ends_with('|')) out += '|';
    if (!in_tag && c != '<' && c != '\n') out += c;
    in_tag = c == '<' || (in_tag && c != '>');
  }
  return out.c_str();
}

/// The entries that the file holds for a product, by id.
json entries(const Shop& shop, const std::string& id) {
  std::istringstream lines(part(report_page(shop), "id=\"lists\">", "</script>"));
  std::string line;
  for (std::size_t item = 0; item <= shop.ids().find(id); ++item) std::getline(lines, line);
  json counts = json::object();
  const json product = json::parse(line);
  for (const json& entry : product.at(0)) {
    if (entry.is_array()) counts[std::string(shop.ids()[entry.at(0)])] = entry.at(2);
  }
  return counts;
}

doctest::String words_for(std::uint64_t visits, double hit_rate, double bestseller_hit_rate) {
  return words(changed(simulated(), [&](shoprec::Model& model) {
    model.quality = {.learned = true,
                     .visits = visits,
                     .hit_rate = hit_rate,
                     .bestseller_hit_rate = bestseller_hit_rate};
  }));
}

TEST_CASE("the verdict claims no more than the held-out visits bear") {
  CHECK(words_for(1000, 0.4, 0.2) == Contains("did better than your bestsellers"));
  // Wilson's intervals are 0.370 to 0.431 and 0.176 to 0.226.
  CHECK(words_for(1000, 0.4, 0.2) == Contains("1.6 to 2.4 times as often"));
  CHECK(words_for(100, 0.5, 0) == Contains("at least 11 times as often"));
  CHECK(words_for(1000, 0.2, 0.4) == Contains("Your bestsellers did better"));
  CHECK(words_for(40, 0.4, 0.2) == Contains("cannot tell"));
  CHECK(words_for(40, 0.4, 0.2) != Contains("times as often"));
  CHECK(words_for(40, 0, 0) == Contains("cannot tell"));
  CHECK(words_for(5, 1, 0) == Contains("Too early"));
  CHECK(words_for(5, 1, 0) != Contains("did better"));
}

TEST_CASE("methods that do not test themselves say so") {
  for (const Method method : {Method::counts, Method::factors, Method::paper}) {
    const doctest::String page = words(trained(worked_example(), method));
    CHECK(page == Contains("Not tested"));
    CHECK(page != Contains("What decides the order"));
    CHECK(page != Contains("goes with a purchase"));
  }
}

TEST_CASE("the summary counts what was read and what gets recommended") {
  const doctest::String page = words(trained(worked_example(), Method::paper));
  // 183 visits with x, and 3 for each of 117 partners alone. Only x has a list: 10 of its outliers.
  CHECK(page == Contains("|534| visits by 534 visitors|"));
  CHECK(page == Contains("717 events on 118 items, with no catalogue."));
  CHECK(page == Contains("|8.5%| of products on offer"));
  CHECK(page == Contains("|Fits (p ≥ 0.05)|1|0.85%|"));
  CHECK(page == Contains("|Too little to draw it|117|"));
  CHECK(page == Contains("|A catalogue.|"));
  CHECK(words(simulated()) != Contains("|A catalogue.|"));
}

TEST_CASE("a model from pair counts speaks of no visitors") {
  const doctest::String page = words(trained({{"a", "b", 5}, {"b", "c", 4}}));
  CHECK(page == Contains("|2| rows of pair counts"));
  CHECK(page == Contains("The log itself."));
  CHECK(page != Contains("0 visit"));
}

TEST_CASE("bundles are pairs beyond chance, both on offer") {
  const Visits visits = Visits().add(20, {"a", "b"}).add(30, {"c", "d"}).add(50, {"e", "f"});
  const doctest::String page = words(trained(visits, Method::counts,
                                             {{.item = "a"},
                                              {.item = "b"},
                                              {.item = "c"},
                                              {.item = "d", .available = false},
                                              {.item = "e"}}));
  // By chance 20 * 20 / 200.
  CHECK(page == Contains("|a|b|20 visits with both, |10×|"));
  CHECK(page != Contains("|c|"));
  CHECK(page != Contains("|e|"));
}

TEST_CASE("purchase rates are shown by interval, but not for a thin one") {
  const doctest::String page = words(changed(simulated(), [](shoprec::Model& model) {
    model.ratings.feedback = {
        {.name = "time_on_page", .bounds = {10, 2500}, .intervals = {{200, 3}, {100, 25}, {2, 1}}}};
  }));
  CHECK(page == Contains("|time on page|1.5|10|25|2.5k|–|more|"));
}

TEST_CASE("signals are shown by share, an unknown one under its own name") {
  const doctest::String page = words(changed(simulated(), [](shoprec::Model& model) {
    model.quality.signals = {{"weather", 0.25F}, {"order", 0.75F}};
  }));
  CHECK(page == Contains("|What follows what|75%|The signal “weather”|25%|"));
}

TEST_CASE("the file holds no visitor, and nothing that links a lone basket's products") {
  Visits visits;
  visits.add(9, {"a", "b"}).add(9, {"c", "d"}).add(1, {"a", "lone-1", "lone-2"});
  for (const Method method : {Method::automatic, Method::counts, Method::factors, Method::paper}) {
    CAPTURE(name_of(method));
    const Shop shop = trained(visits, method);
    CHECK(report_page(shop).find("session-") == std::string::npos);
    CHECK(report_page(shop).find("user-") == std::string::npos);
    CHECK(entries(shop, "lone-1").empty());
    CHECK_FALSE(entries(shop, "a").contains("lone-1"));
    CHECK(entries(shop, "a").contains("b") == (method != Method::paper));
  }
}

TEST_CASE("a pair from one basket, or from one visitor, cannot be told by its count") {
  Visits visits;
  visits.add(30, {"a", "b"}).add(30, {"c", "d"}).add(1, {"a", "c"}).add(4, {"a", "d"}, "regular");
  CHECK(entries(trained(visits, Method::counts), "a") == json{{"b", 30}, {"d", 0}});
  CHECK(entries(trained(visits, Method::automatic), "a") == json{{"b", 30}, {"c", 0}, {"d", 0}});
}

}  // namespace
}  // namespace report_test
