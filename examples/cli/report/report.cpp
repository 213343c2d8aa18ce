#include "report/report.hpp"

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "report/assets.hpp"
#include "report/products.hpp"
#include "report/sections.hpp"

namespace {

/// Replaces each {{name}}, in one pass, so that what is put in is never read as a slot.
std::string filled(std::string_view page, const std::map<std::string_view, std::string>& slots) {
  std::string out;
  for (std::size_t open = page.find("{{"); open != std::string_view::npos; open = page.find("{{")) {
    const std::size_t close = page.find("}}", open);
    out += page.substr(0, open);
    out += slots.at(page.substr(open + 2, close - open - 2));
    page.remove_prefix(close + 2);
  }
  return out += page;
}

}  // namespace

std::string report_page(const shoprec::Recommender<std::string>& shop) {
  using namespace report;
  const shoprec::Model& model = shop.model();
  const Products products = survey_products(shop);
  return filled(page_html, {{"style", std::string(page_css)},
                            {"script", std::string(page_js)},
                            {"script_hash", std::string(page_js_hash)},
                            {"headline", headline(model)},
                            {"quality", quality(model)},
                            {"reach", reach(model, products)},
                            {"read", what_was_read(model)},
                            {"advice", advice(model)},
                            {"bundles", bundles(shop)},
                            {"bases", bases(products)},
                            {"signals", signal_shares(model)},
                            {"feedback", feedback(model)},
                            {"fits", fits(model)},
                            {"names", products.names},
                            {"lists", products.lists}});
}
