#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/id_table.hpp>
#include <shoprec/core/plain_vector.hpp>
#include <shoprec/data/catalogue_builder.hpp>
#include <shoprec/data/crawlers.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/data/log_builder.hpp>

namespace shoprec {

/// Which events count.
struct LogOptions {
  /// Only events of these kinds; all if empty. A kind's own name ("purchase") also matches the
  /// shop's words for it ("order").
  std::vector<std::string> kinds{};
  std::optional<double> since{};  ///< Only events from this time on; seconds for a time_point.
};

/// A shop's log and catalogue, on indices.
struct Shop {
  Log log{};              ///< Without crawlers' baskets.
  Catalogue catalogue{};  ///< Has a row for every item, also where the host gave no catalogue.
  LogSummary summary{};   ///< What was read and what was left out.
};

namespace detail {

/// Decides which events count, keeps the tally, and puts the Shop together.
class ShopBuilder {
 public:
  explicit ShopBuilder(LogOptions options) : options_(std::move(options)) {
    require(!options_.since || std::isfinite(*options_.since), "since must be a finite time");
    for (std::string& kind : options_.kinds) kind = folded(kind);
  }

  /// The kind of an event that counts, else Kind::none.
  Kind admit(std::string_view name, std::optional<double> time) {
    ++summary_.events;
    if (last_name_ == no_index || names_[last_name_] != name) look_up(name);
    const auto [kind, wanted] = meanings_[last_name_];
    if (kind == Kind::none) return skip(summary_.no_interest);
    if (!wanted) return skip(summary_.other_kinds);
    has_times_ = has_times_ || time;
    if (options_.since && (!time || *time < *options_.since)) return skip(summary_.too_old);
    return kind;
  }

  LogBuilder& log() { return log_; }

  Shop finish(std::span<const Index> renumbered, CatalogueBuilder products) && {
    const bool has_catalogue = !products.empty();
    return put_together(renumbered, std::move(products).finish(renumbered), has_catalogue);
  }
  /// The same without a catalogue, for which a host then compiles nothing.
  Shop finish(std::span<const Index> renumbered) && {
    return put_together(renumbered, blank_catalogue(renumbered.size()), false);
  }

 private:
  Shop put_together(std::span<const Index> renumbered, Catalogue&& catalogue, bool has_catalogue) {
    require(summary_.events > 0, "the log has no events");
    require(has_times_ || summary_.too_old == 0,
            "a start time was given, but the log has no times");
    require(summary_.events > summary_.no_interest + summary_.other_kinds + summary_.too_old,
            "none of the log's ", summary_.events, " events is left: ", summary_.no_interest,
            " show no interest, ", summary_.other_kinds,
            " are of other kinds than those asked for, and ", summary_.too_old,
            " are before the start time");
    refuse_unknown_kinds();
    Shop shop{std::move(log_).finish(renumbered), std::move(catalogue), summary_};
    const std::vector<Standing>& standing = shop.catalogue.standing;
    if (has_catalogue) {
      shop.summary.products = standing.size() - static_cast<std::size_t>(std::ranges::count(
                                                    standing, Standing::withdrawn));
    }
    set_crawlers_aside(shop);
    survey_items(shop);
    require(!has_catalogue || shop.summary.listed > 0, "the catalogue lists none of the log's ",
            shop.summary.items, " items: do the two use the same ids?");
    return shop;
  }

  static Kind skip(std::uint64_t& tally) {
    ++tally;
    return Kind::none;
  }

  void look_up(std::string_view name) {
    last_name_ = names_.intern(name);
    if (last_name_ < meanings_.size()) return;
    const Kind kind = kind_of(name);
    const auto matches = [&](const std::string& asked) {
      return asked == folded(name) || asked == name_of(kind);
    };
    meanings_.push_back(
        {kind, options_.kinds.empty() || std::ranges::any_of(options_.kinds, matches)});
  }

  /// A kind that is neither one of ours nor in the log is a slip of the pen.
  void refuse_unknown_kinds() const {
    for (const std::string& asked : options_.kinds) {
      bool known = asked == name_of(kind_of(asked));
      for (Index name = 0; name < names_.size(); ++name)
        known = known || asked == folded(names_[name]);
      require(known, "no event is of the kind '", asked,
              "'; the usual kinds are view, cart, purchase and category");
    }
  }

  static void set_crawlers_aside(Shop& shop) {
    Log& log = shop.log;
    const std::size_t limit = crawler_size(log.baskets, log.item_count);
    for (std::size_t basket = 0; basket < log.baskets.size(); ++basket) {
      if (log.baskets[basket].size() < limit) continue;
      ++shop.summary.crawlers;
      shop.summary.crawler_events += log.baskets[basket].size();
    }
    require(shop.summary.crawlers < log.baskets.size(), "every basket holds ", limit,
            " items or more, as a crawler's does: is the session or user column the right one?");
    if (shop.summary.crawlers == 0) return;
    log = subset(log, [&](Index basket, Index) { return log.baskets[basket].size() < limit; });
  }

  static void survey_items(Shop& shop) {
    const Log& log = shop.log;
    std::vector<Kind> strongest(log.item_count, Kind::none);
    for (std::size_t entry = 0; entry < log.baskets.values.size(); ++entry) {
      Kind& kind = strongest[log.baskets.values[entry]];
      kind = std::max(kind, log.kind(entry));
    }
    for (std::size_t item = 0; item < log.item_count; ++item) {
      if (strongest[item] == Kind::none) continue;
      Standing& standing = shop.catalogue.standing[item];
      ++shop.summary.items;
      if (shop.summary.products > 0 && standing != Standing::withdrawn) ++shop.summary.listed;
      if (strongest[item] == Kind::category) standing = Standing::category;
    }
    shop.summary.baskets = log.baskets.size();
    shop.summary.entries = log.baskets.values.size();
    shop.summary.visitors = log.visitors.empty() ? log.baskets.size() : 0;
    std::vector<Index> seen;
    for (const Index visitor : log.visitors) {
      if (seen.size() <= visitor) seen.resize(visitor + std::size_t{1});
      shop.summary.visitors += seen[visitor] ? 0 : 1;
      seen[visitor] = true;
    }
  }

  LogOptions options_;
  LogSummary summary_;
  LogBuilder log_;
  IdTable<std::string> names_;
  PlainVector<std::pair<Kind, bool>> meanings_;
  Index last_name_ = no_index;
  bool has_times_ = false;
};

}  // namespace detail
}  // namespace shoprec
