#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <shoprec/core/index.hpp>
#include <shoprec/ranking/evidence.hpp>
#include <shoprec/ranking/model.hpp>

namespace shoprec::detail {

/// The part of the blend's inputs that belongs to one signal: a row for each item.
struct Columns {
  float* first;
  std::size_t stride;

  float* operator[](std::size_t row) const { return first + row * stride; }
};

/// Whether a new item may borrow from this one: a product that is in the log.
inline bool is_kin(const Model& model, Index item) {
  return model.baskets[item] > 0 && model.catalogue.standing[item] != Standing::category;
}

/// What the blends need to know of a signal.
struct SignalInfo {
  std::uint32_t id;  // Its bit in Blend::signals. Model files hold it, so it is never reused.
  std::string_view name;
  bool for_known;  // Whether it speaks of items that are in the log.
  bool for_new;    // Whether it speaks of items that are not. It must then ignore the item's own
                   // events.
};

/// A few numbers for each item, given a visit. The blend takes about log2(1 + x) of each, so a
/// signal scales them so that 1 is the least that matters.
template <class S>
concept Signal = requires(S signal, const Model& model, const Evidence& evidence,
                          std::span<const Index> items, Columns out) {
  { S::info } -> std::convertible_to<SignalInfo>;
  // For each column, its weight where there is too little to learn from. A static member
  // `fixed_scale(model, for_new)`, if there is one, multiplies them.
  { S::fixed_weights } -> std::convertible_to<std::span<const float>>;
  // Whether the model has what it reads. It is asked for nothing else if not.
  { S::applies(model) } -> std::same_as<bool>;
  signal.begin(evidence);  // Once for each visit.
  signal.write(evidence, items, out);
};

}  // namespace shoprec::detail
