#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/core/slot_map.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/data/index_shop.hpp>
#include <shoprec/factorization/content_boosted_options.hpp>
#include <shoprec/factorization/read_ratings.hpp>

namespace shoprec {

/// What R is read from: an EventSource, a SessionSource or a RatingSource.
template <class S>
concept FactorSource = LogSource<S> || RatingSource<S>;

/// A read-only view of factors, with a row for each item, visitor or feature.
using FactorView =
    Eigen::Map<const Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>,
               Eigen::Unaligned, Eigen::OuterStride<>>;

/// An entry of a list from ContentBoostedMF.
template <class Id>
struct ScoredItem {
  Id item{};        ///< The host's id.
  float score = 0;  ///< Higher is better.

  /// Whether both are the same.
  friend bool operator==(const ScoredItem&, const ScoredItem&) = default;
};

/// Content-boosted matrix factorization (Peska and Vojtas 2014, section 4): R is about U B' A'.
/// It is immutable, cheap to copy, and safe to query from any number of threads. No query throws
/// for an unknown id. Unlike a Recommender, it keeps its visitors' ids and the items they saw.
///
/// `Id` is the type of the items' ids. A visitor is asked for by any string or integer: a rating's
/// `visitor`, an event's `user` or else its `session`, or the position of a basket.
template <IdLike Id = std::string>
class ContentBoostedMF {
 public:
  /// Trains on a source and a catalogue, each read once. An item with no events is scored by its
  /// attributes, and one that the catalogue does not offer teaches and is never listed.
  /// A RatingSource's ratings are used as they are, whatever Extensions::feedback says.
  /// Throws Error for bad input or options, Diverged on divergence, and Cancelled if progress asks.
  template <FactorSource Source, AttributeSource Products>
  ContentBoostedMF(Source&& source, Products&& catalogue, const ContentBoostedOptions& options = {})
      : ContentBoostedMF(learn(source, catalogue, options)) {}

  /// The same without a catalogue: A is the identity.
  template <FactorSource Source>
  explicit ContentBoostedMF(Source&& source, const ContentBoostedOptions& options = {})
      : ContentBoostedMF(source, no_catalogue<Id>, options) {}

  /// Takes over what fit_matrix() has learned.
  explicit ContentBoostedMF(detail::NamedFactorization<Id> learned)
      : data_(std::make_shared<const detail::NamedFactorization<Id>>(std::move(learned))) {}

  /// A known visitor's score for an item; nothing if either is unknown. Under SquaredError it is
  /// the predicted rating, and under SampledSoftmax the log of a chance, plus a constant.
  template <IdLike Visitor, IdLike Item>
  [[nodiscard]] std::optional<float> predict(const Visitor& visitor, const Item& item) const {
    const Index row = find_visitor(visitor);
    if (row == no_index) return std::nullopt;
    return score_of(known(row), items().find(item));
  }

  /// The best offered items that a known visitor has not seen. An unknown visitor is a stranger
  /// who has seen nothing.
  template <IdLike Visitor>
  [[nodiscard]] std::vector<ScoredItem<Id>> rank_for(const Visitor& visitor,
                                                     std::size_t count = 10) const {
    return best_of(known(find_visitor(visitor)), count);
  }

  /// A stranger's score for an item; nothing if that is unknown. `seen` holds ids, or events with
  /// `item` and perhaps `kind` and `feedback`, oldest first; unknown ones are skipped. A stranger
  /// is the weighted sum of those items. Where visitors are learned, that orders items but does
  /// not predict a rating.
  template <std::ranges::input_range Seen = std::vector<Id>, IdLike Item>
    requires(!Text<std::remove_cvref_t<Seen>>)
  [[nodiscard]] std::optional<float> score(Seen&& seen, const Item& item) const {
    return score_of(stranger(seen), items().find(item));
  }

  /// The best offered items that a stranger has not seen: see score(). Every item is scored.
  template <std::ranges::input_range Seen = std::vector<Id>>
    requires(!Text<std::remove_cvref_t<Seen>>)
  [[nodiscard]] std::vector<ScoredItem<Id>> rank(Seen&& seen, std::size_t count = 10) const {
    return best_of(stranger(seen), count);
  }

  /// The mean loss of a rating in the last pass, without the penalty.
  [[nodiscard]] double loss() const { return model().loss; }
  /// What it was trained with: eta and lambda are those that ContentBoostedOptions::adapt chose.
  [[nodiscard]] const FactorOptions& settings() const { return model().settings; }
  /// What kinds and feedback were found to be worth.
  [[nodiscard]] const RatingScale& rating_scale() const { return model().scale; }
  /// The items' ids, which number the rows of item_factors().
  [[nodiscard]] const ItemIds<Id>& items() const { return data_->items; }
  /// A visitor's row of visitor_factors(), or no_index for one with no rating to learn from.
  template <IdLike Visitor>
  [[nodiscard]] Index find_visitor(const Visitor& visitor) const {
    const Index row = data_->visitors.find(visitor);
    return model().ratings.items.row_or_empty(row).empty() ? no_index : row;
  }

  /// O = AB (equation 4). Views are valid while this model or a copy lives.
  [[nodiscard]] FactorView item_factors() const { return view(model().factors.items); }
  /// The rows of B that belong to attributes, in the order of the columns of A.
  [[nodiscard]] FactorView attribute_factors() const { return view(model().factors.features); }
  /// U. It has no rows unless visitors are learned.
  [[nodiscard]] FactorView visitor_factors() const { return view(model().factors.visitors); }
  /// For each item, what is added to its scores; 0 but under SampledSoftmax.
  [[nodiscard]] Eigen::Map<const Eigen::VectorXf> item_bias() const {
    return {model().factors.bias.data(), static_cast<Eigen::Index>(items().size())};
  }

 private:
  struct Asker {
    std::vector<float> vector;
    detail::SlotMap seen{};
  };

  template <class Source, class Products>
  static detail::NamedFactorization<Id> learn(Source& source, Products& catalogue,
                                              const ContentBoostedOptions& options) {
    options.factors.check();
    Workers workers(options.execution);
    return detail::read_and_factorize<Id>(source, catalogue, options, workers);
  }

  [[nodiscard]] const detail::Factorization& model() const { return data_->model; }

  [[nodiscard]] FactorView view(const DenseRows& rows) const {
    return {rows.values.data(), static_cast<Eigen::Index>(rows.size()),
            static_cast<Eigen::Index>(settings().factors),
            Eigen::OuterStride<>(static_cast<Eigen::Index>(rows.width))};
  }

  [[nodiscard]] Asker asker_of(std::size_t most_seen) const {
    Asker asker{std::vector<float>(model().factors.items.width)};
    asker.seen.reset(most_seen, items().size());
    return asker;
  }

  [[nodiscard]] Asker known(Index row) const {
    const std::span<const Index> seen = model().ratings.items.row_or_empty(row);
    Asker asker = asker_of(seen.size());
    for (const Index item : seen) asker.seen.insert(item);
    if (row != no_index) model().vector_of(row, asker.vector.data());
    return asker;
  }

  /// An item and its weight, or no_index.
  template <class Event>
  [[nodiscard]] Scored weighed(const Event& event) const {
    const RatingScale& scale = rating_scale();
    if constexpr (IdLike<Event>) {
      return {items().find(event), weight_of_rating(scale.plain)};
    } else {
      const Kind kind = kind_of(detail::kind_name_of(event));
      const float rating = scale.rate(kind, [&](std::size_t column) {
        double found = std::numeric_limits<double>::quiet_NaN();
        detail::for_each_feedback(event, [&](std::string_view name, double value) {
          if (name == scale.feedback[column].name) found = value;
        });
        return found;
      });
      return {kind == Kind::none ? no_index : items().find(event.item), weight_of_rating(rating)};
    }
  }

  /// An item that was seen again counts where it was first seen, with its greatest weight.
  template <class Seen>
  [[nodiscard]] Asker stranger(Seen& seen) const {
    std::vector<Scored> events;
    for (const auto& event : seen) {
      const Scored entry = weighed(event);
      if (entry.item != no_index && !model().ignored[entry.item]) events.push_back(entry);
    }
    Asker asker = asker_of(events.size());
    std::vector<Scored> visit;
    for (const auto& [item, weight] : events) {
      const std::size_t slot = asker.seen.insert(item);
      if (slot == visit.size()) visit.push_back({item, weight});
      visit[slot].score = std::max(visit[slot].score, weight);
    }
    visitor_vector(model().factors, visit, asker.vector.data());
    return asker;
  }

  [[nodiscard]] std::optional<float> score_of(const Asker& asker, Index item) const {
    if (item == no_index) return std::nullopt;
    float score = 0;
    factor_scores(model().factors, asker.vector.data(), {&item, 1}, &score);
    return score;
  }

  [[nodiscard]] std::vector<ScoredItem<Id>> best_of(const Asker& asker, std::size_t count) const {
    std::vector<float> scores;
    TopK best;
    model().score_offered(asker.vector.data(), scores, best);
    best.keep_sorted(std::min(count, best.size()) + asker.seen.size());
    std::vector<ScoredItem<Id>> list;
    for (std::size_t at = 0; at < best.size() && list.size() < count; ++at) {
      const auto [item, score] = best[at];
      if (!asker.seen.contains(item)) list.push_back({Id(items()[item]), score});
    }
    return list;
  }

  std::shared_ptr<const detail::NamedFactorization<Id>> data_;
};

/// A model takes the id type of its source's items.
template <FactorSource Source, AttributeSource Products>
ContentBoostedMF(Source&&, Products&&, const ContentBoostedOptions& = {})
    -> ContentBoostedMF<ItemId<Source>>;
/// Likewise without a catalogue.
template <FactorSource Source>
explicit ContentBoostedMF(Source&&, const ContentBoostedOptions& = {})
    -> ContentBoostedMF<ItemId<Source>>;

}  // namespace shoprec
