#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <shoprec/repeat_buying/inspect_fits.hpp>

#include "report/plots.hpp"
#include "report/privacy.hpp"
#include "report/sections.hpp"
#include "report/text.hpp"

namespace report {
namespace {

using shoprec::Index;
using shoprec::Model;

/// Strength, the two items and their count.
using Pair = std::tuple<double, Index, Index, std::uint32_t>;

/// Each offered product's strongest pair, by the Poisson deviance of its count, which asks both
/// for many baskets and for many more than expected.
std::set<Pair, std::greater<>> strongest_pairs(const Model& model) {
  const shoprec::RepeatBuyingModel& pairs = model.pairs->repeat_buying;
  std::set<Pair, std::greater<>> strongest;
  for (const Index item : model.bestsellers) {
    Pair best{};
    for (const auto& [other, count, outlier] : pairs.significant.row_or_empty(item)) {
      const double expected = pairs.expected(item, other);
      if (count < least_baskets || count <= expected || !model.offers(other)) continue;
      best = std::max(best, Pair{count * std::log(count / expected) - count + expected,
                                 std::min(item, other), std::max(item, other), count});
    }
    if (std::get<0>(best) > 0) strongest.insert(best);
  }
  return strongest;
}

std::string product_link(const shoprec::Recommender<std::string>& shop, Index item) {
  const std::string_view title = shop.model().catalogue.titles[item];
  const std::string id = escaped(shop.ids()[item]);
  return joined("<a href='#product-", std::to_string(item), "'><bdi>",
                title.empty() ? id : joined(escaped(title), "</bdi> <bdi class='id'>", id),
                "</bdi></a>");
}

std::string signal_wording(const std::string& name) {
  static const std::map<std::string_view, std::string_view> wordings{
      {"visit", "How much the visitor has seen"},
      {"chance", "The odds of being chosen next"},
      {"pairs", "Chosen in the same visit"},
      {"order", "What follows what"},
      {"walk", "Linked through a third product"},
      {"direct", "Links that nothing else explains"},
      {"repeat buying", "Pairs that stand out"},
      {"popularity", "Popularity and trend"},
      {"factors", "Patterns of taste"},
      {"attributes", "Shared attributes"},
      {"numbers", "Close in price, size or the like"},
      {"neighbours", "How similar products fare"},
      {"kinship", "How products of its kind fare"}};
  const auto found = wordings.find(name);
  return found != wordings.end() ? std::string(found->second) : joined("The signal “", name, "”");
}

/// Short enough for a tenth of a phone's width.
std::string brief(double value) {
  if (value >= 1e6) return rounded(value / 1e6) + 'M';
  return value >= 1e3 ? rounded(value / 1e3) + 'k' : number(value, std::abs(value) < 1 ? 2 : 3);
}

std::string purchase_rates(const shoprec::FeedbackScale& scale) {
  constexpr std::uint64_t least_events = 30;
  std::vector<Bar> columns;
  for (const shoprec::FeedbackInterval& interval : scale.intervals) {
    const std::size_t at = columns.size();
    const bool enough = interval.events >= least_events;
    const double rate = enough ? 100 * share(interval.purchases, interval.events) : 0;
    columns.push_back({at < scale.bounds.size() ? brief(scale.bounds[at])
                       : at > 0                 ? "more"
                                                : "any",
                       rate, enough ? rounded(std::round(10 * rate) / 10) : "–"});
  }
  const std::string name = spaced(scale.name);
  return joined("<figure><figcaption><bdi>", escaped(name), "</bdi></figcaption>",
                column_plot("Percent bought, by " + name, columns, "Up to this value"),
                "</figure>\n");
}

}  // namespace

std::string bundles(const shoprec::Recommender<std::string>& shop) {
  std::string rows;
  int left = 10;
  for (const auto& [strength, a, b, count] : strongest_pairs(shop.model())) {
    if (left-- == 0) break;
    rows += joined("<li>", product_link(shop, a), product_link(shop, b), "<p class='why'>",
                   whole(count), " visits with both, <b>",
                   rounded(count / shop.model().pairs->repeat_buying.expected(a, b)),
                   "×</b> what chance gives</p></li>\n");
  }
  if (rows.empty()) return "<p class='empty'>No pair stands clear of chance yet.</p>";
  return joined("<ol class='pairs halves'>\n", rows, "</ol>");
}

std::string bases(const Products& products) {
  constexpr std::array<std::string_view, 6> labels{"Strong pair", "Often together", "Similar",
                                                   "Bestseller",  "Pinned",         "Outlier"};
  const std::uint64_t all =
      std::accumulate(products.by_basis.begin(), products.by_basis.end(), std::uint64_t{0});
  std::vector<Bar> bars;
  for (std::size_t basis = 0; basis < labels.size(); ++basis) {
    const double part = share(products.by_basis[basis], all);
    if (part == 0) continue;
    bars.push_back({std::string(labels[basis]), part, percent(part),
                    static_cast<shoprec::Basis>(basis) == shoprec::Basis::popular});
  }
  if (bars.empty()) bars.push_back({"Products with a list", 0, "0%"});
  return bar_plot("The entries of all lists, by reason", bars, 1);
}

std::string signal_shares(const Model& model) {
  std::multimap<double, std::string, std::greater<>> sorted;
  for (const auto& [name, part] : model.quality.signals) {
    if (part >= 0.001F) sorted.emplace(part, signal_wording(name));
  }
  if (sorted.empty()) return {};
  std::vector<Bar> bars;
  bars.reserve(sorted.size());
  for (const auto& [part, label] : sorted) bars.push_back({label, part, percent(part)});
  return joined("<div class='card' id='signals'><h3>What decides the order</h3>",
                bar_plot("What each signal contributes", bars, 1),
                note("Each signal’s part in the differences between scores. Signals overlap, so "
                     "this is not what would be lost without one."),
                "</div>");
}

std::string feedback(const Model& model) {
  if (model.ratings.feedback.empty()) return {};
  std::string plots;
  for (const shoprec::FeedbackScale& scale : model.ratings.feedback) plots += purchase_rates(scale);
  return joined("<section id='feedback'><h2>Which behaviour goes with a purchase</h2>",
                "<p class='intro'>Of 100 products looked at, how many were bought in that visit. ",
                "Small steps between columns may be chance, and a dash means too few to say.</p>",
                "<div class='card halves'>", plots, "</div></section>");
}

std::string fits(const Model& model) {
  const shoprec::FitTable table = shoprec::fit_table(model.pairs->repeat_buying);
  const auto row = [&](std::string_view label, std::size_t items) {
    return joined("<tr><td>", label, "</td><td>", whole(items), "</td><td>",
                  percent(share(items, table.items)), "</td></tr>\n");
  };
  return joined(row("Fits (p ≥ 0.05)", table.not_rejected_05),
                row("Barely fits (p ≥ 0.01)", table.not_rejected_01),
                row("Does not fit", table.rejected), row("Too little to test it", table.no_test),
                row("Too little to draw it", table.no_q), row("No partners", table.no_partners));
}

}  // namespace report
