#include "summary.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "console.hpp"

namespace cli {

using shoprec::Standing;

std::size_t count_of(const shoprec::Catalogue& catalogue, Standing standing) {
  return static_cast<std::size_t>(std::ranges::count(catalogue.standing, standing));
}

std::vector<std::string> summary_lines(const shoprec::LogSummary& summary,
                                       const shoprec::Catalogue& catalogue) {
  const std::string items = counted(summary.items, "item");
  std::vector<std::string> lines{
      summary.baskets == 0
          ? "Read " + counted(summary.events, "row") + " of pair counts: " + items
          : "Read " + counted(summary.events, "event") + ": " + counted(summary.baskets, "basket") +
                ", " + counted(summary.visitors, "visitor") + ", " + items};
  const auto add = [&](std::string_view verb, std::uint64_t count, std::string_view noun,
                       const std::string& why) {
    if (count > 0) lines.push_back("  " + std::string(verb) + counted(count, noun) + why);
  };
  add("skipped ", summary.no_interest, "event",
      ": no interest, such as impressions and removals from the cart");
  add("skipped ", summary.other_kinds, "event", ": other kinds than --kinds");
  add("skipped ", summary.too_old, "event", ": older than --since, or without a time");
  add("set aside ", summary.crawlers, "basket",
      " of " + counted(summary.crawler_events, "item") + " in all: as large as a crawler's");
  if (summary.products > 0) {
    lines.push_back("  the catalogue knows " + std::to_string(summary.listed) + " of the " + items);
  }
  const std::string_view never = "not recommended: ";
  add(never, count_of(catalogue, Standing::withdrawn), "item",
      " not in the catalogue, so taken as withdrawn");
  add(never, count_of(catalogue, Standing::unavailable), "item", " out of stock or unpublished");
  add(never, count_of(catalogue, Standing::category), "category page", "");
  lines.push_back("  " + counted(count_of(catalogue, Standing::offered), "item") +
                  " can be recommended");
  return lines;
}

std::vector<std::string> quality_lines(const shoprec::Model& model) {
  if (model.method != shoprec::Method::automatic) return {};
  const shoprec::HeldOutQuality& quality = model.quality;
  std::vector<std::string> lines;
  if (quality.visits >= shoprec::HeldOutQuality::least_visits) {
    lines = {
        "Held-out quality, on " + counted(quality.visits, "visit") + " of the newest visitors:",
        "  nDCG@10   " + fixed(quality.ndcg, 4) + "  (bestsellers " +
            fixed(quality.bestseller_ndcg, 4) + ')',
        "  hit rate  " + fixed(quality.hit_rate, 4) + "  (bestsellers " +
            fixed(quality.bestseller_hit_rate, 4) + ')'};
  } else {
    lines = {"Too early to compare with bestsellers: " + counted(quality.visits, "visit") +
             " could be held out, and it takes " +
             std::to_string(shoprec::HeldOutQuality::least_visits) + '.'};
  }
  if (!quality.learned)
    lines.emplace_back("The blend uses fixed weights: the log has too little to validate on.");
  return lines;
}

}  // namespace cli
