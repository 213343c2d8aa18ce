#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/core/random.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/data/catalogue.hpp>
#include <shoprec/data/log.hpp>

namespace shoprec {

/// A log cut into a part to train on and queries to answer. Items keep their indices.
/// A small log may give no query at all.
struct Split {
  Log training{};              ///< All that a ranker may learn from.
  Log seen{};                  ///< A basket for each query: what its visitor has seen so far.
  SparseRows<Index> wanted{};  ///< For each query, the offered items seen next; never empty.
  /// For each query, its visitor in `training`, or no_index for a stranger.
  std::vector<Index> visitors{};
  std::vector<Standing> standing{};  ///< For each item, whether it may be recommended.

  /// The number of queries.
  [[nodiscard]] std::size_t size() const { return wanted.size(); }
};

namespace detail {

/// A query before it is drawn: entries of the log, in the order of the visit.
struct Cut {
  Index visitor;
  std::span<const Index> before;
  std::span<const Index> after;
};

/// Turns cuts of a log into the queries of a Split.
class QueryMaker {
 public:
  QueryMaker(const Log& log, std::span<const Standing> standing)
      : log_(log), standing_(standing), marks_(log.item_count, no_index) {
    require(standing.size() == log.item_count, "the log has ", log.item_count,
            " items, but there are standings for ", standing.size());
  }

  /// Whether an entry is a product, not a category page.
  [[nodiscard]] bool is_product(Index entry) const { return standing(entry) != Standing::category; }

  /// Notes a cut if an offered item comes after it and not before it.
  bool offer(const Cut& cut) {
    const bool useful = !wanted_by(cut).empty();
    if (useful) cuts_.push_back(cut);
    return useful;
  }

  /// Keeps a random choice of at most `most` queries, in their order.
  Split finish(Log training, std::size_t most, std::uint64_t seed) {
    require(most > 0, "max_queries must be at least 1");
    std::vector<Index> chosen = all_indices(cuts_.size());
    Random(seed).shuffle(chosen);
    chosen.resize(std::min(most, chosen.size()));
    std::sort(chosen.begin(), chosen.end());

    Split split{.training = std::move(training), .standing = {standing_.begin(), standing_.end()}};
    split.seen = {.item_count = log_.item_count, .ordered = log_.ordered};
    for (const FeedbackColumn& column : log_.feedback) {
      split.seen.feedback.push_back({.name = column.name});
    }
    for (const Index cut : chosen) {
      split.wanted.push_row(wanted_by(cuts_[cut]));
      split.visitors.push_back(cuts_[cut].visitor);
      append_seen(cuts_[cut].before, split.seen);
    }
    return split;
  }

 private:
  [[nodiscard]] Index item(Index entry) const { return log_.baskets.values[entry]; }
  [[nodiscard]] Standing standing(Index entry) const { return standing_[item(entry)]; }

  void unmark(std::span<const Index> entries) {
    for (const Index entry : entries) marks_[item(entry)] = no_index;
  }

  std::span<const Index> wanted_by(const Cut& cut) {
    wanted_.clear();
    for (const Index entry : cut.before) marks_[item(entry)] = 0;
    for (const Index entry : cut.after) {
      if (marks_[item(entry)] != no_index || standing(entry) != Standing::offered) continue;
      marks_[item(entry)] = 0;
      wanted_.push_back(item(entry));
    }
    unmark(cut.before);
    unmark(cut.after);
    return wanted_;
  }

  /// An item seen in several sessions becomes one entry, as it does within a session.
  void append_seen(std::span<const Index> entries, Log& seen) {
    for (const Index entry : entries) {
      Index& at = marks_[item(entry)];
      if (at == no_index) {
        at = static_cast<Index>(seen.baskets.values.size());
        copy_entry(log_, entry, seen);
        continue;
      }
      if (!seen.kinds.empty()) seen.kinds[at] = std::max(seen.kinds[at], log_.kinds[entry]);
      for (std::size_t column = 0; column < seen.feedback.size(); ++column) {
        add_to_total(seen.feedback[column].values[at], log_.feedback[column].values[entry]);
      }
    }
    unmark(entries);
    seen.baskets.end_row();
  }

  const Log& log_;
  std::span<const Standing> standing_;
  std::vector<Index> marks_;
  std::vector<Index> wanted_;
  std::vector<Cut> cuts_;
};

/// One more than the highest number of a visitor.
inline std::size_t visitor_bound(const Log& log) {
  if (log.visitors.empty()) return log.baskets.size();
  return std::size_t{*std::max_element(log.visitors.begin(), log.visitors.end())} + 1;
}

}  // namespace detail
}  // namespace shoprec
