#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/data/kind.hpp>

namespace shoprec {

/// One kind of feedback, such as scrolling.
struct FeedbackColumn {
  std::string name{};           ///< As the host calls it.
  std::vector<float> values{};  ///< For each entry of the log, the total; NaN where there is none.
};

/// A log on indices. An entry is one item in one basket: a position in `baskets.values`.
struct Log {
  std::size_t item_count = 0;  ///< Items are numbered below this; some may be in no basket.
  /// Oldest first, none empty. A basket holds each item once, in the order of first sight.
  /// Where that order is unknown the items are scrambled, so that it teaches nothing.
  SparseRows<Index> baskets{};
  bool ordered = false;           ///< Whether the order within baskets means anything.
  std::vector<Index> visitors{};  ///< For each basket; empty if each is its own visitor.
  std::vector<double> times{};    ///< For each entry, the first; empty if there are none.
  std::vector<Kind> kinds{};      ///< For each entry, the strongest; empty if all are views.
  std::vector<FeedbackColumn> feedback{};  ///< The feedback that came with the events.

  /// The visitor of a basket. Visitors are numbered from 0, with gaps in a subset.
  [[nodiscard]] Index visitor(std::size_t basket) const {
    return visitors.empty() ? static_cast<Index>(basket) : visitors[basket];
  }
  /// The first of the newest baskets that hold at most so many entries between them.
  [[nodiscard]] Index first_of_newest(std::size_t entries) const {
    const std::size_t older = baskets.values.size() - std::min(entries, baskets.values.size());
    return static_cast<Index>(
        std::lower_bound(baskets.starts.begin(), baskets.starts.end(), older) -
        baskets.starts.begin());
  }
  /// The kind of an entry.
  [[nodiscard]] Kind kind(std::size_t entry) const {
    return kinds.empty() ? Kind::view : kinds[entry];
  }
};

/// What was read on the way to a Log, and what was left out.
struct LogSummary {
  std::uint64_t events = 0;          ///< Events that the source gave.
  std::uint64_t no_interest = 0;     ///< Of those, left out as returns, impressions and the like.
  std::uint64_t other_kinds = 0;     ///< Left out as not of the kinds asked for.
  std::uint64_t too_old = 0;         ///< Left out as older than the window.
  std::uint64_t crawlers = 0;        ///< Baskets set aside as a crawler's.
  std::uint64_t crawler_events = 0;  ///< The distinct items of those baskets, added up.
  std::uint64_t baskets = 0;         ///< Baskets kept.
  std::uint64_t visitors = 0;        ///< Visitors kept.
  std::uint64_t entries = 0;         ///< The distinct items of the baskets kept, added up.
  std::uint64_t items = 0;           ///< Items in the baskets kept.
  std::uint64_t listed = 0;          ///< Of those items, how many the catalogue lists.
  std::uint64_t products = 0;        ///< Products in the catalogue; 0 without one.
};

/// For each item, how many baskets hold it.
inline std::vector<std::uint32_t> basket_counts(const Log& log) {
  std::vector<std::uint32_t> counts(log.item_count);
  for (const Index item : log.baskets.values) ++counts[item];
  return counts;
}

namespace detail {

/// A log without baskets that has the items and the kinds of feedback of another.
[[gnu::noinline]] inline Log empty_like(const Log& log) {
  Log out{.item_count = log.item_count,
          .ordered = log.ordered,
          .feedback = std::vector<FeedbackColumn>(log.feedback.size())};
  for (std::size_t at = 0; at < log.feedback.size(); ++at)
    out.feedback[at].name = log.feedback[at].name;
  return out;
}

/// Appends an entry to the open basket of a log that has the same kinds of feedback.
inline void copy_entry(const Log& log, Index entry, Log& out) {
  out.baskets.values.push_back(log.baskets.values[entry]);
  if (!log.times.empty()) out.times.push_back(log.times[entry]);
  if (!log.kinds.empty()) out.kinds.push_back(log.kinds[entry]);
  for (std::size_t column = 0; column < log.feedback.size(); ++column) {
    out.feedback[column].values.push_back(log.feedback[column].values[entry]);
  }
}

/// Adds feedback to a total. NaN stands for none in both.
inline void add_to_total(float& total, float value) {
  if (!std::isnan(value)) total = std::isnan(total) ? value : total + value;
}

}  // namespace detail

/// The entries for which `keep(basket, entry)` holds. Items keep their indices; baskets that are
/// left empty are dropped.
template <class Keep>
Log subset(const Log& log, const Keep& keep) {
  Log out = detail::empty_like(log);
  for (Index basket = 0; basket < log.baskets.size(); ++basket) {
    for (Index entry = log.baskets.starts[basket]; entry < log.baskets.starts[basket + 1];
         ++entry) {
      if (keep(basket, entry)) detail::copy_entry(log, entry, out);
    }
    if (out.baskets.values.size() == out.baskets.starts.back()) continue;
    out.baskets.end_row();
    if (!log.visitors.empty()) out.visitors.push_back(log.visitors[basket]);
  }
  return out;
}

}  // namespace shoprec
