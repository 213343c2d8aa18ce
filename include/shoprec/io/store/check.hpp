#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include <shoprec/io/store/check_values.hpp>
#include <shoprec/ranking/signals.hpp>
#include <shoprec/repeat_buying/row_fit.hpp>

/// What queries, rules, reasons, inspection and add_products() take for granted of a model.
namespace shoprec::store::detail {

inline bool all_below(const std::vector<Index>& indices, std::size_t bound) {
  bool below = true;
  for (const Index index : indices) below &= index < bound;
  return below;
}

inline bool all_within(const std::vector<float>& numbers, float least,
                       float most = std::numeric_limits<float>::max()) {
  bool within = true;
  for (const float number : numbers) within &= number >= least && number <= most;
  return within;
}

/// Whether `key` rises strictly along every row.
template <class Value, class Key>
bool rows_ascend(const SparseRows<Value>& rows, const Key& key) {
  bool ascend = true;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t at = rows.starts[row] + std::size_t{1}; at < rows.starts[row + 1]; ++at)
      ascend &= key(rows.values[at - 1]) < key(rows.values[at]);
  }
  return ascend;
}

/// Whether a matrix is whole rows of a padded width.
inline bool is_whole(const DenseRows& matrix) {
  return matrix.width == shoprec::detail::padded(matrix.width) &&
         matrix.values.size() == matrix.size() * matrix.width;
}

inline void check_ids(const ItemIds<std::string>& ids, std::size_t items) {
  require(items > 0 && ids.size() == items, "it has no items, or not an id for each");
  for (const IdTable<std::string>* table : {&ids.ids, &ids.aliases}) {
    for (Index at = 0; at < table->size(); ++at) ItemIds<std::string>::checked((*table)[at]);
  }
  require(ids.aliased.size() == ids.aliases.size() && all_below(ids.aliased, items),
          "a variant belongs to no item");
}

inline void check_catalogue(const Catalogue& catalogue) {
  const std::size_t items = catalogue.standing.size();
  const std::size_t attributes = catalogue.attributes.size();
  const std::size_t features = catalogue.attribute_of.size();
  require(catalogue.titles.size() == items && catalogue.features.size() == items &&
              catalogue.numbers.size() == items && catalogue.bounds.size() == attributes &&
              catalogue.feature_keys.size() == features &&
              catalogue.feature_values.size() == features,
          "the catalogue's tables differ in length");
  bool known = all_below(catalogue.attribute_of, attributes) &&
               all_below(catalogue.features.values, features);
  for (const AttributeNumber& number : catalogue.numbers.values)
    known &= number.attribute < attributes;
  require(known, "the catalogue names an attribute that it lacks");
  const auto itself = [](auto value) { return value; };
  require(rows_ascend(catalogue.features, itself) && rows_ascend(catalogue.bounds, itself),
          "the catalogue's features or intervals are out of order");
}

inline void check_ratings(const RatingScale& ratings) {
  bool sound = ratings.plain >= 0 && ratings.cart >= 0;
  for (const FeedbackScale& scale : ratings.feedback) {
    sound &= scale.weight >= 0 && scale.intervals.size() == scale.bounds.size() + 1 &&
             std::is_sorted(scale.bounds.begin(), scale.bounds.end());
    for (const FeedbackInterval& interval : scale.intervals) sound &= interval.preference >= 0;
  }
  require(sound, "its ratings are not valid");
}

inline void check_quality(const HeldOutQuality& quality) {
  const auto is_share = [](double share) { return share >= 0 && share <= 1.001; };
  bool sound = is_share(quality.ndcg) && is_share(quality.bestseller_ndcg) &&
               is_share(quality.hit_rate) && is_share(quality.bestseller_hit_rate);
  for (const SignalShare& signal : quality.signals) sound &= is_share(signal.share);
  require(sound, "its held-out quality is out of range");
}

inline void check_demand(const Model& model) {
  const std::size_t items = model.item_count();
  const bool blended = model.method == Method::automatic;
  require(model.baskets.size() == items && model.demand.size() == (blended ? items : 0) &&
              model.feature_demand.size() == (blended ? model.catalogue.attribute_of.size() : 0),
          "its demand does not match its items");
  require(model.prior_pairs >= 0, "the strength of the prior is negative");
  require(all_below(model.bestsellers, items) && all_below(model.trending, items),
          "a bestseller is not among its items");
  std::vector<Index> listed(items);
  for (const Index item : model.bestsellers) ++listed[item];
  for (Index item = 0; item < items; ++item)
    require(listed[item] == (model.offers(item) ? 1 : 0), "its bestsellers are not those offered");
}

inline void check_pairs(const PairTables& pairs, std::size_t items) {
  const RepeatBuyingModel& fits = pairs.repeat_buying;
  check(fits.options);
  const std::size_t rows = fits.totals.size();
  require(rows <= items && fits.histograms.size() == rows && fits.significant.size() == rows &&
              pairs.links.size() <= items,
          "its tables of pairs do not match its items");
  require(rows_ascend(fits.significant, [](const SignificantPair& pair) { return pair.item; }),
          "its significant pairs are out of order");
  // A report divides a significant pair's count by the count expected.
  bool expected = fits.significant.values.empty() || fits.grand_total > 0;
  for (std::size_t row = 0; row < rows; ++row)
    expected &= fits.significant[row].empty() || fits.totals[row] > 0;
  for (const SignificantPair& pair : fits.significant.values)
    expected &= pair.item < rows && fits.totals[pair.item] > 0;
  require(expected, "a significant pair has no expected count");
  bool sound = rows_ascend(fits.histograms, [](HistogramBin bin) { return bin.count; });
  for (const HistogramBin& bin : fits.histograms.values)
    sound &= bin.count > 0 && bin.frequency > 0;
  // A chi-square test takes time and memory in proportion to the partners.
  for (std::size_t row = 0; row < rows; ++row) sound &= observations(fits.histograms[row]) < rows;
  require(sound, "a histogram of partners is not valid");
}

inline void check_likeness(const Model& model) {
  const Likeness& likeness = model.likeness;
  const bool has = !likeness.weights.empty();
  const std::size_t items = has ? model.item_count() : 0;
  require((!has || model.method == Method::automatic || model.method == Method::counts) &&
              likeness.stickiness.size() == (has ? model.catalogue.attributes.size() : 0) &&
              likeness.weights.size() == (has ? model.catalogue.attribute_of.size() : 0) &&
              likeness.scales.size() == items && likeness.alike.size() == items,
          "its likeness does not match its catalogue");
  // An Accumulator adds the weights up, and takes a sum of 0 for a new one.
  require(all_within(likeness.weights, std::numeric_limits<float>::min()) &&
              all_within(likeness.stickiness, 0, 1) && all_within(likeness.scales, 0),
          "an attribute's weight is out of range");
}

inline void check_factors(const Model& model) {
  const Factors& factors = model.factors;
  const bool has = factors.items.width > 0;
  require(model.method == Method::automatic || has == (model.method == Method::factors),
          "its factors do not match its method");
  for (const DenseRows* matrix : {&factors.items, &factors.features}) {
    require(is_whole(*matrix) && (matrix->values.empty() || matrix->width == factors.items.width),
            "its factors differ in width");
  }
  require(!has || (factors.items.size() == model.item_count() &&
                   factors.bias.size() == model.item_count()),
          "its factors do not match its items");
  require(factors.visitors.values.empty(), "it holds visitors");
  require(factors.decay >= 0 && factors.decay <= 1, "its factors' decay is out of range");
}

inline void check_blend(const Model& model, const Blend& blend, bool for_new) {
  constexpr std::size_t most_units = 4096;  // A query holds them all for many items at once.
  require((blend.signals & ~shoprec::detail::usable_signals(model, for_new)) == 0,
          "its blend reads a signal that it has no data for");
  require(is_whole(blend.hidden) && blend.hidden.width <= most_units &&
              blend.hidden.size() == shoprec::detail::input_count(blend.signals) &&
              blend.output.size() == blend.hidden.width,
          "its blend's weights do not match the signals");
}

/// Every signal that this version has adds an input to a blend.
inline bool names_unknown_signals(const Model& model) {
  const std::uint32_t signals = model.known_blend.signals | model.new_blend.signals;
  for (std::uint32_t bit = 1; bit != 0; bit <<= 1U) {
    if ((signals & bit) != 0 && shoprec::detail::input_count(bit) == 1) return true;
  }
  return false;
}

/// The first thing that is wrong with a model, or an empty text.
inline std::string fault_of(const ItemIds<std::string>& ids, const Model& model) try {
  const std::size_t items = model.item_count();
  check_ids(ids, items);
  sections(ids, model, [&](const char* tag, const auto&... values) {
    FlawFinder finder{static_cast<Index>(items)};
    (finder(values), ...);
    if (finder.found != 0) fail("the section ", tag, " holds a value out of range");
  });
  check_catalogue(model.catalogue);
  check_ratings(model.ratings);
  check_quality(model.quality);
  check_demand(model);
  check_pairs(*model.pairs, items);
  check_likeness(model);
  check_factors(model);
  require(model.related.size() == (model.method == Method::factors ? 0 : items),
          "its lists do not match its items");
  if (model.method == Method::automatic) {
    check_blend(model, model.known_blend, false);
    check_blend(model, model.new_blend, true);
  }
  return {};
} catch (const Error& error) {
  return error.what();
}

}  // namespace shoprec::store::detail
