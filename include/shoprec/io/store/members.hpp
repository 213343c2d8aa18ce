#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

#include <shoprec/core/error.hpp>
#include <shoprec/data/item_ids.hpp>
#include <shoprec/ranking/model.hpp>

/// What a model file holds, and in which order. Reading, writing and checking all follow this one
/// description. docs/model-format.md says the same in words.
namespace shoprec::store::detail {

using shoprec::detail::fail;
using shoprec::detail::require;

/// `Plain`, to be read into, or `const Plain`, to be written or checked.
template <class T, class Plain>
concept Is = std::same_as<std::remove_const_t<T>, Plain>;

/// Stands for any member in the braces of an aggregate.
template <std::size_t>
struct AnyMember {
  template <class Member>
  operator Member() const;
};
template <class Aggregate, std::size_t... At>
constexpr bool has_more_members(std::index_sequence<At...> /*known*/) {
  return requires { Aggregate{AnyMember<At>{}..., AnyMember<sizeof...(At)>{}}; };
}

/// Calls `take(tag, members...)` for each section.
template <Is<ItemIds<std::string>> Ids, Is<Model> M, class Take>
void sections(Ids& ids, M& x, const Take& take) {
  static_assert(!has_more_members<Model>(std::make_index_sequence<18>{}),
                "a member of Model is in no section");
  take("ITEM", ids);
  take("MODE", x.method, x.ordered);
  take("SUMM", x.summary, x.quality);
  take("CATA", x.catalogue);
  take("RATE", x.ratings);
  take("DEMA", x.baskets, x.bestsellers, x.demand, x.trending, x.feature_demand, x.prior_pairs);
  take("PAIR", x.pairs);
  take("LIKE", x.likeness);
  take("FACT", x.factors);
  take("LIST", x.related);
  take("BLEN", x.known_blend, x.new_blend);
}

// Each of these calls `take` with all the members of one struct.

constexpr void members(Is<ItemIds<std::string>> auto& x, const auto& take) {
  take(x.ids, x.aliases, x.aliased);
}
constexpr void members(Is<TextList> auto& x, const auto& take) { take(x.rows); }
constexpr void members(Is<Scored> auto& x, const auto& take) { take(x.item, x.score); }
constexpr void members(Is<Listed> auto& x, const auto& take) {
  take(x.item, x.score, x.count, x.basis);
}
constexpr void members(Is<Link> auto& x, const auto& take) { take(x.item, x.count, x.strengths); }
constexpr void members(Is<Likeness> auto& x, const auto& take) {
  take(x.stickiness, x.weights, x.scales, x.alike);
}
constexpr void members(Is<Blend> auto& x, const auto& take) { take(x.signals, x.hidden, x.output); }
constexpr void members(Is<Factors> auto& x, const auto& take) {
  take(x.items, x.features, x.visitors, x.bias, x.own_factors, x.decay);
}
constexpr void members(Is<AttributeNumber> auto& x, const auto& take) {
  take(x.attribute, x.value);
}
constexpr void members(Is<Catalogue> auto& x, const auto& take) {
  take(x.standing, x.titles, x.features, x.numbers, x.attributes, x.bounds, x.feature_keys,
       x.feature_values, x.attribute_of);
}
constexpr void members(Is<FeedbackInterval> auto& x, const auto& take) {
  take(x.events, x.purchases, x.preference);
}
constexpr void members(Is<FeedbackScale> auto& x, const auto& take) {
  take(x.name, x.bounds, x.intervals, x.weight);
}
constexpr void members(Is<RatingScale> auto& x, const auto& take) {
  take(x.feedback, x.plain, x.cart);
}
constexpr void members(Is<HistogramBin> auto& x, const auto& take) { take(x.count, x.frequency); }
constexpr void members(Is<SignificantPair> auto& x, const auto& take) {
  take(x.item, x.count, x.outlier);
}
constexpr void members(Is<RepeatBuyingOptions> auto& x, const auto& take) {
  take(x.min_partners, x.trim, x.min_expected, x.alpha, x.rule, x.popularity_test,
       x.popularity_level);
}
constexpr void members(Is<RepeatBuyingModel> auto& x, const auto& take) {
  take(x.options, x.totals, x.grand_total, x.histograms, x.significant);
}
constexpr void members(Is<PairTables> auto& x, const auto& take) { take(x.repeat_buying, x.links); }
constexpr void members(Is<SignalShare> auto& x, const auto& take) { take(x.name, x.share); }
constexpr void members(Is<HeldOutQuality> auto& x, const auto& take) {
  take(x.learned, x.visits, x.ndcg, x.bestseller_ndcg, x.hit_rate, x.bestseller_hit_rate,
       x.signals);
}
constexpr void members(Is<LogSummary> auto& x, const auto& take) {
  take(x.events, x.no_interest, x.other_kinds, x.too_old, x.crawlers, x.crawler_events, x.baskets,
       x.visitors, x.entries, x.items, x.listed, x.products);
}

}  // namespace shoprec::store::detail
