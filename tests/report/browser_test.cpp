#include "browser.hpp"

#include <doctest/doctest.h>

#include <cstddef>
#include <string>
#include <vector>

#include "report/report.hpp"
#include "shops.hpp"

namespace report_test {
namespace {

using shoprec::Method;
using Texts = std::vector<std::string>;

// WebDriver's codes for keys.
constexpr const char* tab = "\uE004";
constexpr const char* enter = "\uE007";
constexpr const char* up = "\uE013";
constexpr const char* down = "\uE015";

Browser& browser() {
  static Browser one;
  return one;
}

/// Keeps a page open for a scope, in which it must log nothing and fetch nothing.
class Page {
 public:
  explicit Page(const Shop& shop, const Browser::View& view = {}) {
    browser().open(report_page(shop), view);
  }
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;
  ~Page() {
    Texts noise;
    CHECK_NOTHROW(noise = browser().noise());
    for (const std::string& line : noise) FAIL_CHECK(line);
  }
};

bool shows(const std::string& name) {
  return browser().becomes("document.querySelector('#product h3').textContent === " +
                           nlohmann::json(name).dump());
}

Texts found(const std::string& query) {
  browser().type("#search", query);
  return browser().texts("#results a");
}

Shop kitchen() {
  return trained(
      Visits().add(30, {"MUG-1", "TEA-7"}).add(20, {"PAN-2", "LID-3"}).add(40, {"MUG-10"}),
      Method::counts,
      {{.item = "MUG-1", .title = "Blue mug", .aliases = {"SKU-991"}},
       {.item = "MUG-10", .title = "Red mug"},
       {.item = "TEA-7", .title = "Thé vert"},
       {.item = "PAN-2", .title = "Frying pan"},
       {.item = "LID-3", .title = "Glass lid"}});
}

TEST_CASE("the browser reports console errors and requests") {
  browser().open("<link rel=icon href=data:,><img src=missing.png><script>oops()</script>", {});
  const std::string noise = nlohmann::json(browser().noise()).dump();
  CHECK(noise.find("oops") != std::string::npos);
  CHECK(noise.find("request for file:") != std::string::npos);
}

TEST_CASE("search finds a product by title, id or variant, and an exact match comes first") {
  const Page page(kitchen());
  CHECK(found("MUG blue") == Texts{"Blue mug MUG-1"});
  CHECK(found("the") == Texts{"Thé vert TEA-7"});
  CHECK(found("sku-991") == Texts{"Blue mug MUG-1"});
  CHECK(found("mug") == Texts{"Red mug MUG-10", "Blue mug MUG-1"});
  CHECK(found("mug-1") == Texts{"Blue mug MUG-1", "Red mug MUG-10"});
  CHECK(found(".*").empty());
  CHECK(browser().texts("#found") == Texts{"Nothing matches"});
}

TEST_CASE("clicks lead from a result to its list, on to an entry, back, and from a bundle") {
  const Page page(kitchen());
  found("pan");
  browser().click("#results a");
  CHECK(shows("Frying pan PAN-2"));
  // By chance 20 * 20 / (2 * 30 + 2 * 20).
  CHECK(browser().texts("#product .why").at(0) ==
        "Often together · 20 visits with both, 4 expected by chance");
  browser().click("#product .list a");
  CHECK(shows("Glass lid LID-3"));
  browser().back();
  CHECK(shows("Frying pan PAN-2"));
  browser().click("#bundles li:last-child a");
  CHECK(shows("Blue mug MUG-1"));
}

TEST_CASE("the keyboard alone reaches the search, a result and an entry") {
  const Page page(kitchen());
  browser().press({tab, tab, tab, tab, "l", "i", "d", enter});
  CHECK(shows("Glass lid LID-3"));
  browser().press({tab, enter});
  CHECK(shows("Frying pan PAN-2"));
  found("mug");
  browser().press({down, down, down, up, down, enter});
  CHECK(shows("Blue mug MUG-1"));
}

TEST_CASE("a product's list is the model's") {
  const Shop& shop = simulated();
  const Page page(shop);
  Texts wanted;
  for (const auto& entry : shop.related(browser().texts("#product h3 .id").at(0))) {
    if (const auto baskets = shop.model().baskets[shop.ids().find(entry.item)];
        baskets == 0 || baskets > 2)
      wanted.push_back(entry.item);
  }
  CHECK_FALSE(wanted.empty());
  CHECK(browser().texts("#product .list .id") == wanted);
}

TEST_CASE("a withheld entry keeps its place, and a rare product has no list") {
  const Page page(
      trained(Visits().add(9, {"a", "b"}).add(2, {"a", "rare"}).add(5, {"c"}), Method::counts));
  REQUIRE(shows("a"));
  CHECK(browser().value("[...document.querySelectorAll('.list li')].map((li) => li.value)") ==
        nlohmann::json{1, 3});
  CHECK(browser().texts(".list + .note").at(0).starts_with("1 more is not shown"));
  found("rare");
  browser().press({enter});
  CHECK(shows("rare"));
  CHECK(browser().texts("#product li, #product svg").empty());
}

TEST_CASE("the picture of the slides' example has their cut, outliers and expected counts") {
  const Page page(trained(worked_example(), Method::paper));
  REQUIRE(shows("x"));
  CHECK(browser().texts("#product circle.observed").size() == 3);
  CHECK(browser().texts("#product circle.outlier").size() == 5);
  CHECK(browser().texts("#product text.outlier") == Texts{"cut at 4"});
  CHECK(browser().texts("#product .halves .note").at(0).find("Of those, 11 stand out") !=
        std::string::npos);
  // The curve's height at the counts 1 to 3, on the scale that the points for 87 and 17 set.
  const std::vector<double> curve = browser().value(R"((() => {
    const [a, b, c] = document.querySelectorAll('#product circle');
    const lines = [...document.querySelectorAll('#product line.expected')];
    const at = (node, name) => parseFloat(node.getAttribute(name));
    return [a, b, c].map((point) => {
      const line = lines.find((line) => at(line, 'x2') >= at(point, 'cx'));
      const part = (at(point, 'cx') - at(line, 'x1')) / (at(line, 'x2') - at(line, 'x1'));
      const y = at(line, 'y1') + part * (at(line, 'y2') - at(line, 'y1'));
      return 87 * (17 / 87) ** ((y - at(a, 'cy')) / (at(b, 'cy') - at(a, 'cy')));
    });
  })())");
  const std::vector<double> slides{83.566, 21.355, 7.276};
  for (std::size_t at = 0; at < slides.size(); ++at)
    CHECK(curve.at(at) == doctest::Approx(slides[at]).epsilon(0.001));
}

TEST_CASE("ids, titles and names stay text, whatever they hold") {
  const std::string markup = "</script><img src=x.png onerror=oops()><!--<script>\"'&amp;{{lists}}";
  const std::string title = markup + "\u2028\\\xff";
  const std::string name = markup + "\u2028\\\uFFFD " + markup;
  const Shop shop =
      trained(Visits().add(30, {markup, "b"}).add(30, {"c", "d"}).add(9, {markup}), Method::counts,
              {{.item = markup, .attributes = {{markup, markup}}, .title = title},
               {.item = "b", .title = std::string("nul\0\n", 5)},
               {.item = "c", .attributes = {{markup, markup}}},
               {.item = "d"}});
  const Page page(changed(shop, [&](shoprec::Model& model) {
    model.ratings.feedback = {{.name = title, .intervals = {{.events = 50}}}};
    model.quality.signals = {{title, 1}};
  }));
  CHECK(found("</script>") == Texts{name});
  CHECK(shows(name));
  CHECK(browser().texts("#product .why bdi") == Texts{markup + " (" + markup + ")"});
  CHECK(browser().texts("#bundles .id").at(0) == markup);
  CHECK(browser().texts("figcaption") == Texts{markup + "\u2028\\\uFFFD"});
  CHECK(browser().texts("#signals .label").at(0).find(markup) != std::string::npos);
  CHECK(browser().texts("img").empty());
  CHECK(browser().texts("script").size() == 3);
}

TEST_CASE("the policy stops any script but the page's own") {
  std::string page = report_page(kitchen());
  page.insert(page.find("</body>"), "<script>document.title = 'ran'</script>");
  browser().open(page, {});
  CHECK(browser().value("document.title") == "Recommendations report");
  CHECK(shows("Red mug MUG-10"));
}

TEST_CASE("every kind of model shows three plots without script, and every product with it") {
  std::vector<Shop> shops{simulated(), trained({{"a", "b", 5}, {"b", "c", 1}})};
  for (const Method method : {Method::automatic, Method::counts, Method::factors, Method::paper}) {
    shops.push_back(trained(Visits().add(1, {"a", "b"}).add(1, {"c"}), method));
    shops.push_back(trained(worked_example(), method));
  }
  for (std::size_t at = 0; at < shops.size(); ++at) {
    CAPTURE(at);
    {
      const Page page(shops[at], {.script = false});
      CHECK(browser().texts("#product *").empty());
      CHECK(browser().value("[...document.querySelectorAll('svg')].filter((plot) =>"
                            "plot.getBBox().width > 200 && plot.getBBox().height > 20).length") >=
            3);
    }
    const Page page(shops[at]);
    CHECK(browser().value(R"([...products.keys()].filter((item) => {
      show(item);
      return !/NaN|undefined|Infinity|\b(nan|inf|null)\b/.test(document.querySelector('main').innerHTML);
    }).length)") == shops[at].ids().size());
  }
}

TEST_CASE("a phone needs no sideways scrolling, even for a long id") {
  const std::string id(300, 'W');
  for (const Shop& shop :
       {simulated(), trained(Visits().add(30, {id, "b"}).add(20, {"c", "d"}), Method::counts)}) {
    const Page page(shop, {.width = 340});
    CHECK(browser().value("document.documentElement.scrollWidth") <= 340);
  }
}

TEST_CASE("the page follows the reader's choice of light or dark") {
  for (const bool dark : {false, true}) {
    const Page page(kitchen(), {.dark = dark});
    const auto is_dark = [](const std::string& colour) {
      return browser().value("getComputedStyle(document.body)." + colour +
                             ".match(/\\d+/g).every((channel) => channel < 64)");
    };
    CHECK(is_dark("backgroundColor") == dark);
    CHECK(is_dark("color") == !dark);
  }
}

}  // namespace
}  // namespace report_test
