#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "report/plots.hpp"
#include "report/sections.hpp"
#include "report/text.hpp"

namespace report {
namespace {

using shoprec::HeldOutQuality;
using shoprec::Model;

constexpr double z = 1.96;  // For 95%.

/// Wilson's interval for a share.
std::pair<double, double> likely_range(double rate, std::uint64_t visits) {
  const double pull = z * z / static_cast<double>(visits);
  const double half = std::sqrt(pull * std::max(rate * (1 - rate), 0.0) + pull * pull / 4);
  return {std::max(rate + pull / 2 - half, 0.0) / (1 + pull),
          (rate + pull / 2 + half) / (1 + pull)};
}

/// Whether the hit rates differ by more than chance. The model does not keep on which visits the
/// two lists disagreed, so McNemar's test is given the most that there can have been.
bool is_clear(const HeldOutQuality& quality) {
  const double sum = quality.hit_rate + quality.bestseller_hit_rate;
  const double gap = quality.hit_rate - quality.bestseller_hit_rate;
  return gap * gap * static_cast<double>(quality.visits) >
         z * z * std::max(std::min(sum, 2 - sum), 1e-9);
}

std::string_view verdict(const HeldOutQuality& quality) {
  if (quality.visits < HeldOutQuality::least_visits)
    return "These lists have not been put to the test";
  if (!is_clear(quality)) return "The test cannot tell these lists from your bestsellers";
  return quality.hit_rate > quality.bestseller_hit_rate
             ? "These lists did better than your bestsellers"
             : "Your bestsellers did better than these lists";
}

/// How many times better, from one end of the two ranges to the other; empty if they come close.
std::string advantage(const HeldOutQuality& quality) {
  if (quality.visits < HeldOutQuality::least_visits || !is_clear(quality)) return {};
  const auto [low, high] = likely_range(quality.hit_rate, quality.visits);
  const auto [their_low, their_high] = likely_range(quality.bestseller_hit_rate, quality.visits);
  if (low < 1.05 * their_high) return {};
  const std::string least = rounded(low / their_high);
  return joined("In a test on recent visits, they foresaw something that the visitor chose <b>",
                high > 100 * their_low ? "at least " + least
                                       : joined(least, " to ", rounded(high / their_low)),
                " times as often</b>. ");
}

std::string_view how_lists_are_made(shoprec::Method method) {
  constexpr std::array<std::string_view, 4> ways{
      "The lists blend what is chosen together, what is alike and what is popular.",
      "The lists come from counting which products are chosen together.",
      "The lists come from patterns of taste, learned from visits and any attributes.",
      "The lists hold only the outliers of repeat-buying theory, so some may be short or empty."};
  return ways.at(static_cast<std::size_t>(method));
}

std::string key_figure(std::string_view figure, std::string_view meaning) {
  return joined("<p class='key'><strong>", figure, "</strong> ", meaning, "</p>\n");
}

/// How many of the products on offer have a count of 0, of 1 or 2, and so on.
std::string spread(const Model& model, const std::vector<std::uint32_t>& counts,
                   std::string_view axis) {
  constexpr std::array<std::uint32_t, 5> starts{1, 3, 10, 30, 100};
  std::vector<Bar> columns{
      {.label = "0", .muted = true}, {"1–2"}, {"3–9"}, {"10–29"}, {"30–99"}, {"100+"}};
  for (const shoprec::Index item : model.bestsellers) {
    ++columns[static_cast<std::size_t>(std::ranges::upper_bound(starts, counts[item]) -
                                       starts.begin())]
          .value;
  }
  for (Bar& column : columns) column.figure = whole(static_cast<std::uint64_t>(column.value));
  return column_plot(axis, columns, axis);
}

std::vector<std::uint32_t> partner_counts(const Model& model) {
  std::vector<std::uint32_t> counts(model.item_count());
  for (std::size_t item = 0; item < counts.size(); ++item) {
    counts[item] = static_cast<std::uint32_t>(
        shoprec::observations(model.pairs->repeat_buying.histograms.row_or_empty(item)));
  }
  return counts;
}

std::string left_out(const shoprec::LogSummary& log) {
  std::string parts;
  const auto add = [&](std::uint64_t count, std::string_view noun, std::string_view why) {
    if (count > 0) parts += joined(parts.empty() ? " Left out: " : "; ", counted(count, noun), why);
  };
  add(log.no_interest, "event", " with no sign of interest, such as returns");
  add(log.other_kinds, "event", " of other kinds");
  add(log.too_old, "event", " from before the chosen date");
  add(log.crawlers, "visit", " by crawlers");
  return parts.empty() ? parts : parts + '.';
}

}  // namespace

std::string headline(const Model& model) {
  const bool blends = model.method == shoprec::Method::automatic;
  return joined("<h1>", blends ? verdict(model.quality) : "What your shop would recommend",
                "</h1>\n<p class='lead'>", advantage(model.quality),
                how_lists_are_made(model.method), "</p>");
}

std::string quality(const Model& model) {
  const HeldOutQuality& test = model.quality;
  if (model.method != shoprec::Method::automatic) {
    return key_figure("Not tested", "against bestsellers") +
           note(
               "Only the default method tests itself while it learns, and it needs a log of "
               "visits. To compare the methods on a log, run <code>shoprec evaluate</code>.");
  }
  if (test.visits < HeldOutQuality::least_visits) {
    return key_figure("Too early", "to compare with bestsellers") +
           note("The test needs at least ", whole(HeldOutQuality::least_visits),
                " recent visits with two products or more to set aside. It had ",
                whole(test.visits), ". Until then, judge the lists by eye.");
  }
  const auto bar = [&](std::string label, double rate, bool muted) {
    return Bar{std::move(label), rate, percent(rate), muted, likely_range(rate, test.visits)};
  };
  return key_figure(percent(test.hit_rate), "of test visits got at least one pick right") +
         bar_plot("Test visits with at least one pick right",
                  {bar("These lists", test.hit_rate, false),
                   bar("Ten bestsellers", test.bestseller_hit_rate, true)},
                  1) +
         note("We set aside ", counted(test.visits, "recent visit"),
              ", showed the model half of each, and looked for the rest among its ten picks. "
              "Thin lines show the 95% range. ",
              is_clear(test) ? "" : "<b>The gap is small enough to be chance.</b> ",
              "This measures prediction, not extra sales.");
}

std::string reach(const Model& model, const Products& products) {
  const std::size_t offered = model.bestsellers.size();
  const auto reached = static_cast<std::size_t>(
      std::ranges::count_if(products.appearances, [](std::uint32_t lists) { return lists > 0; }));
  return key_figure(percent(share(reached, offered)), "of products on offer get recommended") +
         spread(model, products.appearances, "Products, by how many lists they are in") +
         note("Between them, the lists on your product pages show ", whole(reached), " of the ",
              whole(offered), " on offer.",
              products.pages < offered
                  ? joined(" Only the lists of the ", whole(products.pages),
                           " most seen products were made, so the true share may be higher.")
                  : "");
}

std::string what_was_read(const Model& model) {
  const shoprec::LogSummary& log = model.summary;
  const std::string items =
      counted(log.items, "item") +
      (log.products == 0 ? ", with no catalogue."
                         : joined(", ", log.listed == log.items ? "all" : whole(log.listed),
                                  " of them in the catalogue of ", whole(log.products), '.'));
  if (log.baskets == 0) {
    return key_figure(whole(log.events),
                      log.events == 1 ? "row of pair counts" : "rows of pair counts") +
           spread(model, partner_counts(model), "Products, by how many partners they have") +
           note("They name ", items, " Counts of pairs say nothing of visitors.");
  }
  return key_figure(whole(log.baskets), joined(log.baskets == 1 ? "visit" : "visits", " by ",
                                               counted(log.visitors, "visitor"))) +
         spread(model, model.baskets, "Products, by how many visits they are in") +
         note(counted(log.events, "event"), " on ", items, left_out(log));
}

}  // namespace report
