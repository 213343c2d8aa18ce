#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <shoprec/core/top_k.hpp>
#include <shoprec/ranking/likeness.hpp>
#include <shoprec/ranking/model.hpp>

namespace shoprec::detail {

/// The pair, if it is significant.
inline const SignificantPair* find_significant(const Model& model, Index item, Index partner) {
  std::span<const SignificantPair> row = model.pairs->repeat_buying.significant.row_or_empty(item);
  if (row.empty()) return nullptr;
  while (row.size() > 1) {  // No branch on the data, unlike std::lower_bound.
    const std::size_t half = row.size() / 2;
    row = {row.data() + (row[half].item <= partner ? half : 0), row.size() - half};
  }
  return row[0].item == partner ? row.data() : nullptr;
}

/// The strongest basis that any item seen gives, or `otherwise`.
inline Basis basis_of(const Model& model, std::span<const Scored> visit, Index item,
                      Basis otherwise) {
  if (model.method == Method::paper) return Basis::outlier;
  Basis basis = otherwise;
  for (const Scored& seen : visit) {
    if (const SignificantPair* pair = find_significant(model, seen.item, item)) {
      if (pair->outlier) return Basis::repeat;
      basis = Basis::together;
    }
  }
  return basis;
}

/// The baskets that hold both, or 0 if the model has not kept the pair.
inline std::uint32_t stored_count(const Model& model, Index item, Index partner) {
  if (const SignificantPair* pair = find_significant(model, item, partner)) return pair->count;
  for (const Link& link : model.pairs->links.row_or_empty(item)) {
    if (link.item == partner) return link.count;
  }
  for (const Listed& entry : model.related.row_or_empty(item)) {
    if (entry.item == partner) return entry.count;
  }
  return 0;
}

/// Calls `take(feature)` for each feature that both items have.
template <class Take>
void for_each_shared(const Catalogue& catalogue, Index a, Index b, const Take& take) {
  const std::span<const Index> others = catalogue.features[b];
  auto other = others.begin();
  for (const Index feature : catalogue.features[a]) {
    while (other != others.end() && *other < feature) ++other;
    if (other != others.end() && *other == feature) take(feature);
  }
}

/// The seen item that does most for an entry: by a significant pair, else by any count, else by
/// attributes and factors. The later one wins a tie.
inline Index strongest_cause(const Model& model, std::span<const Scored> visit, Index item) {
  Index cause = no_index;
  std::pair<int, float> best{-1, 0};
  for (const auto& [seen, weight] : visit) {
    if (seen == item) continue;
    const auto count = static_cast<float>(stored_count(model, seen, item));
    std::pair<int, float> claim{find_significant(model, seen, item) != nullptr ? 2 : 1,
                                weight * count / (static_cast<float>(model.baskets[seen]) + 5)};
    if (count == 0) {
      const DenseRows& vectors = model.factors.items;
      claim = {0, vectors.width == 0
                      ? 0
                      : Pack<4>::dot(vectors[seen], vectors[item], vectors.width) / 16};
      for_each_shared(model.catalogue, seen, item, [&](Index) { claim.second += 1; });
    }
    if (claim >= best) {
      best = claim;
      cause = seen;
    }
  }
  return cause;
}

}  // namespace shoprec::detail
