#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "report/sections.hpp"
#include "report/text.hpp"

namespace report {
namespace {

/// The first three pieces of advice that apply.
class Advice {
 public:
  void add(bool applies, std::string_view title, std::string_view why) {
    if (applies && ++count_ <= 3) items_ += joined("<li><b>", title, "</b> ", why, "</li>\n");
  }

  [[nodiscard]] std::string html() const {
    if (count_ == 0) return "<p>No gap stands out. Train again as new visits come in.</p>";
    return joined("<ol class='advice'>", items_, "</ol>");
  }

 private:
  std::string items_;
  int count_ = 0;
};

bool has_titles(const shoprec::Model& model) {
  return std::ranges::any_of(model.bestsellers, [&](shoprec::Index item) {
    return !model.catalogue.titles[item].empty();
  });
}

}  // namespace

std::string advice(const shoprec::Model& model) {
  const shoprec::LogSummary& log = model.summary;
  const bool has_log = log.baskets > 0;
  const bool blends = model.method == shoprec::Method::automatic;
  const bool reads_ratings = blends || model.method == shoprec::Method::factors;
  const bool reads_attributes = model.method != shoprec::Method::paper;
  const auto thin = static_cast<std::size_t>(std::ranges::count_if(
      model.bestsellers, [&](shoprec::Index item) { return model.baskets[item] < 10; }));
  const double thin_share = share(thin, model.bestsellers.size());
  const auto withdrawn = static_cast<std::uint64_t>(
      std::ranges::count(model.catalogue.standing, shoprec::Standing::withdrawn));

  Advice advice;
  advice.add(!has_log, "The log itself.",
             "From visits, rather than counts of pairs, the model can learn more and test itself.");
  advice.add(blends && !model.quality.learned, "More visits with two products or more.",
             "There were too few to tune the lists to your shop, so standard settings were used.");
  advice.add(log.products > 0 && share(withdrawn, log.items) > 0.2, "A fuller catalogue.",
             joined("It lacks ", whole(withdrawn), " of the items in the log. They are never ",
                    "recommended, which is right only if you no longer sell them."));
  advice.add(log.products == 0, "A catalogue.",
             "It keeps products that you no longer sell out of the lists, and names the rest.");
  advice.add(reads_attributes && log.products > 0 && model.catalogue.attribute_of.empty(),
             "Attributes in the catalogue.",
             "Category, brand and price give new and rarely seen products sensible lists.");
  advice.add(has_log && thin_share > 0.25, "A longer log.",
             joined("There are fewer than ten visits for ", percent(thin_share),
                    " of the products on offer, so their lists have little to go on."));
  advice.add(reads_ratings && model.ratings.plain >= 1, "Both views and purchases.",
             "With the two in one log, the model can tell a glance from real interest.");
  advice.add(reads_ratings && !model.ordered, "The time of each click.",
             "The log does not show what came first within a visit, so the model cannot learn "
             "what follows what.");
  advice.add(reads_ratings && model.ratings.plain < 1 && model.ratings.feedback.empty(),
             "Time on page or scrolling.", "They show which views were more than a glance.");
  advice.add(log.products > 0 && !has_titles(model), "Product titles.",
             "Their words show which products are alike, and make this page easier to read.");
  return advice.html();
}

}  // namespace report
