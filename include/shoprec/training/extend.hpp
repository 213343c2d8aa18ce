#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/factorization/factors.hpp>
#include <shoprec/ranking/list_maker.hpp>
#include <shoprec/ranking/model.hpp>
#include <shoprec/training/learn_demand.hpp>
#include <shoprec/training/learn_likeness.hpp>

/// Brings a trained model up to date with its catalogue, without the log.
namespace shoprec::detail {

/// `old` with `count` rows, of which the marked ones are made by `fill(row, values)`.
template <class Value, class Fill>
SparseRows<Value> with_rows_replaced(const SparseRows<Value>& old, const std::vector<char>& marked,
                                     const Fill& fill) {
  SparseRows<Value> rows;
  rows.starts.reserve(marked.size() + 1);
  rows.values.reserve(old.values.size() + old.values.size() / 8);
  for (Index row = 0; row < marked.size(); ++row) {
    if (marked[row] == 0) {
      rows.push_row(old.row_or_empty(row));
    } else {
      fill(row, rows.values);
      rows.end_row();
    }
  }
  return rows;
}

/// Finds what the changed items are like, and enters them in those items' lists. Marks every item
/// whose list has changed.
inline void extend_likeness(std::span<const Index> changed, Model& model,
                            std::vector<char>& stale) {
  const Catalogue& catalogue = model.catalogue;
  if (catalogue.attribute_of.empty()) return;
  Likeness& likeness = model.likeness;
  const SparseRows<Index> holders = transposed(catalogue.features, catalogue.attribute_of.size());
  weigh_features(catalogue, holders, likeness);
  AlikeFinder finder(catalogue, likeness, holders);
  SparseRows<Scored> found;
  for (const Index item : changed) {
    finder.find(item, 2 * alike_length, found.values);
    found.end_row();
  }
  const std::vector<char> is_changed = stale;
  const SparseRows<Scored> offers = grouped<Scored>(model.item_count(), [&](const auto& emit) {
    for (std::size_t at = 0; at < changed.size(); ++at) {
      for (const auto& [other, cosine] : found[at]) {
        emit(changed[at], {other, cosine});
        // It wins ties, or no list would have room for one more of many equal products.
        if (is_changed[other] == 0) emit(other, {changed[at], cosine * 1.00001F});
      }
    }
  });
  const auto names_changed = [&](std::span<const Scored> row) {
    return std::ranges::any_of(row,
                               [&](const Scored& alike) { return is_changed[alike.item] != 0; });
  };
  std::vector<char> touched(model.item_count());
  for (Index item = 0; item < model.item_count(); ++item) {
    if (names_changed(likeness.alike.row_or_empty(item))) stale[item] = 1;
    touched[item] = stale[item] != 0 || !offers[item].empty() ? 1 : 0;
  }
  TopK best;
  likeness.alike =
      with_rows_replaced(likeness.alike, touched, [&](Index item, std::vector<Scored>& row) {
        for (const auto& [other, cosine] : likeness.alike.row_or_empty(item)) {
          if (is_changed[item] == 0 && is_changed[other] == 0) best.offer(other, cosine);
        }
        for (const auto& [other, cosine] : offers[item]) best.offer(other, cosine);
        const std::size_t first = row.size();
        best.take(alike_length, row);
        if (names_changed(std::span(row).subspan(first))) stale[item] = 1;
      });
}

/// An item that has had no events is the sum of its attributes' factors (equation 4).
inline void extend_factors(std::span<const Index> changed, Model& model) {
  Factors& factors = model.factors;
  const std::size_t width = factors.items.width;
  factors.items.values.resize(model.item_count() * width);
  factors.bias.resize(model.item_count());
  for (const Index item : changed) {
    if (model.baskets[item] > 0) continue;
    std::fill_n(factors.items[item], width, 0.0F);
    const std::span<const Index> features = model.catalogue.features[item];
    const float weight = factors.own_factors ? attribute_weight(features.size()) : 1;
    for (const Index feature : features) {
      if (feature < factors.features.size())
        Pack<4>::blend(factors.items[item], 1, factors.features[feature], weight, width);
    }
  }
}

/// The blend, also reading the `added` signals at their fixed weights.
inline Blend widened(const Blend& old, std::uint32_t added) {
  const std::uint32_t signals = old.signals | added;
  Blend blend = old;
  blend.signals = signals;
  blend.hidden = DenseRows::zeros(input_count(signals), old.hidden.width);
  std::size_t from = 0;
  const auto keep_row = [&](std::size_t row) {
    std::copy_n(old.hidden[from++], old.hidden.width, blend.hidden[row]);
  };
  keep_row(0);
  describe_signals(signals, [&](const SignalFacts& signal, std::size_t row) {
    for (const float weight : signal.fixed_weights) {
      blend.hidden[row][0] = weight;
      if ((old.signals >> signal.info.id & 1U) != 0) keep_row(row);
      ++row;
    }
  });
  return blend;
}

/// Stored lists hold only what was offered. Marks the items that link to one that is back.
inline void mark_partners(const std::vector<char>& is_back, const Model& model,
                          std::vector<char>& stale) {
  if (std::ranges::find(is_back, 1) == is_back.end()) return;
  const SparseRows<Link>& links = model.pairs->links;
  for (Index item = 0; item < links.size(); ++item) {
    if (std::ranges::any_of(links[item], [&](const Link& link) { return is_back[link.item] != 0; }))
      stale[item] = 1;
  }
}

/// `catalogue` is the model's own with the `changed` items, each named once, added or replaced.
inline Model extended(Model model, Catalogue catalogue, std::span<const Index> changed) {
  const std::uint32_t had_for_known = usable_signals(model, false);
  const std::uint32_t had_for_new = usable_signals(model, true);
  std::vector<char> is_back(model.item_count());
  for (const Index item : changed) {
    if (item >= model.item_count() || model.offers(item)) continue;
    // It may be the log that showed it to be a page, and no catalogue says so.
    if (model.catalogue.standing[item] == Standing::category)
      catalogue.standing[item] = Standing::category;
    is_back[item] = catalogue.standing[item] == Standing::offered ? 1 : 0;
  }
  model.catalogue = std::move(catalogue);
  model.baskets.resize(model.item_count());
  std::vector<char> stale(model.item_count());
  for (const Index item : changed) stale[item] = 1;
  list_bestsellers(model);
  if (model.method == Method::automatic || model.method == Method::factors)
    extend_factors(changed, model);
  if (model.method == Method::automatic || model.method == Method::counts)
    extend_likeness(changed, model, stale);
  if (model.method == Method::automatic) {
    model.demand.resize(model.item_count());
    sum_up_demand(model);
    model.known_blend = widened(model.known_blend, usable_signals(model, false) & ~had_for_known);
    model.new_blend = widened(model.new_blend, usable_signals(model, true) & ~had_for_new);
    mark_partners(is_back, model, stale);
    ListMaker lists;
    model.related = with_rows_replaced(
        model.related, stale,
        [&](Index item, std::vector<Listed>& row) { lists.append_related(model, item, row); });
  } else if (model.method != Method::factors) {
    while (model.related.size() < model.item_count()) model.related.end_row();
  }
  return model;
}

}  // namespace shoprec::detail
