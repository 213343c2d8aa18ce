#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/data/sources.hpp>
#include <shoprec/evaluation/split.hpp>

namespace shoprec {

/// What a ranker is asked. It never holds the answer.
template <class Id = Index>
struct RankingQuery {
  std::span<const Id> seen{};  ///< Oldest first, each item once, category pages included.
  std::size_t count = 0;       ///< How many items to list, apart from those seen.
  Index visitor = no_index;    ///< In the training log, or no_index for a stranger.
  const Log* log = nullptr;    ///< Has the kinds, times and feedback of what was seen.
  Index first_entry = 0;       ///< `seen[i]` is the entry `first_entry + i` of `log`.
  std::size_t worker = 0;      ///< Below Workers::size(); picks the ranker's scratch space.
};

/// An entry of a ranker's list: an id, or anything with a member `item`.
template <class T>
concept ListEntry = IdLike<T> || HasItem<T>;

/// A model to evaluate: `ranker(query)` gives a range of ListEntry, best first. With several
/// workers it is called from several threads at once. Items that were seen, are not offered, are
/// unknown or come twice are passed over, and take no place in the list.
template <class R, class Id = Index>
concept Ranker = requires(const R& ranker, const RankingQuery<Id>& query) {
  { ranker(query) } -> std::ranges::input_range;
  requires ListEntry<ElementOf<decltype(ranker(query))>>;
};

/// The ranker to beat: the offered items by the number of training baskets that hold them.
class PopularRanker {
 public:
  /// Learns from the training part.
  explicit PopularRanker(const Split& split) {
    const std::vector<std::uint32_t> counts = basket_counts(split.training);
    TopK best;
    for (Index item = 0; item < counts.size(); ++item) {
      if (split.standing[item] == Standing::offered) {
        best.offer(item, static_cast<float>(counts[item]));
      }
    }
    best.take(counts.size(), ranking_);
  }

  /// The same list for everyone.
  std::span<const Scored> operator()(const RankingQuery<>& query) const {
    return std::span(ranking_).first(std::min(ranking_.size(), query.count + query.seen.size()));
  }

 private:
  std::vector<Scored> ranking_;
};
static_assert(Ranker<PopularRanker>);

namespace detail {

template <ListEntry Entry>
const auto& listed_id(const Entry& entry) {
  if constexpr (HasItem<Entry>) {
    return entry.item;
  } else {
    return entry;
  }
}

}  // namespace detail
}  // namespace shoprec
