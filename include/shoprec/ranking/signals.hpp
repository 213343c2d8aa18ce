#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>

#include <shoprec/core/dense.hpp>
#include <shoprec/ranking/blend.hpp>
#include <shoprec/ranking/signal.hpp>
#include <shoprec/ranking/signals/attributes.hpp>
#include <shoprec/ranking/signals/chance.hpp>
#include <shoprec/ranking/signals/factors.hpp>
#include <shoprec/ranking/signals/kinship.hpp>
#include <shoprec/ranking/signals/neighbours.hpp>
#include <shoprec/ranking/signals/numbers.hpp>
#include <shoprec/ranking/signals/pairs.hpp>
#include <shoprec/ranking/signals/popularity.hpp>
#include <shoprec/ranking/signals/visit.hpp>

namespace shoprec::detail {

/// Every signal, in the order of their columns. A new one goes at the end.
using SignalList = std::tuple<VisitSignal, ChanceSignal, PairSignal, OrderSignal, WalkSignal,
                              DirectSignal, RepeatSignal, PopularitySignal, FactorSignal,
                              AttributeSignal, NumberSignal, NeighbourSignal, KinshipSignal>;

inline constexpr std::uint32_t every_signal = ~0U;

/// What is known of a signal without making one. A loop over these is compiled once, not for each
/// signal.
struct SignalFacts {
  SignalInfo info;
  std::span<const float> fixed_weights;
  bool (*applies)(const Model&);
  float (*fixed_scale)(const Model&, bool for_new);  // May be null.
};

template <Signal S>
constexpr SignalFacts facts_of() {
  SignalFacts facts{S::info, S::fixed_weights, &S::applies, nullptr};
  if constexpr (requires { &S::fixed_scale; }) facts.fixed_scale = &S::fixed_scale;
  return facts;
}

/// In the order of SignalList.
inline constexpr auto signal_facts = []<class... S>(const std::tuple<S...>*) {
  return std::array{facts_of<S>()...};
}(static_cast<const SignalList*>(nullptr));

/// Calls `take(facts, first_column)` for each signal in the set. Column 0 is a constant.
/// Returns the number of columns.
template <class Take>
std::size_t describe_signals(std::uint32_t set, const Take& take) {
  std::size_t column = 1;
  for (const SignalFacts& signal : signal_facts) {
    if ((set >> signal.info.id & 1U) == 0) continue;
    take(signal, column);
    column += signal.fixed_weights.size();
  }
  return column;
}

/// The number of inputs of a blend that reads this set of signals.
inline std::size_t input_count(std::uint32_t set) {
  return describe_signals(set, [](const SignalFacts&, std::size_t) {});
}

/// The signals that a model has the data for, for its known items or for its new ones.
inline std::uint32_t usable_signals(const Model& model, bool for_new) {
  std::uint32_t set = 0;
  for (const SignalFacts& signal : signal_facts) {
    if ((for_new ? signal.info.for_new : signal.info.for_known) && signal.applies(model))
      set |= 1U << signal.info.id;
  }
  return set;
}

/// The blend of the fixed weights of the allowed signals, for a model's known or new items.
inline Blend fixed_blend(const Model& model, bool for_new, std::uint32_t allowed = every_signal) {
  const std::uint32_t signals = usable_signals(model, for_new) & allowed;
  constexpr std::size_t units = 32;
  Blend blend{.signals = signals,
              .hidden = DenseRows::zeros(input_count(signals), units),
              .output = std::vector<float>(units)};
  blend.output[0] = 1;
  // This undoes the scale of ChanceSignal. A new item starts well below one that was seen once,
  // and however small the log, its likeness does not lift it above a partner.
  blend.hidden[0][0] =
      -std::log(for_new ? 25.0F * static_cast<float>(model.summary.entries) + 1e4F : 1e6F);
  describe_signals(signals, [&](const SignalFacts& signal, std::size_t column) {
    const float scale = signal.fixed_scale == nullptr ? 1 : signal.fixed_scale(model, for_new);
    for (const float weight : signal.fixed_weights) blend.hidden[column++][0] = scale * weight;
  });
  return blend;
}

/// Works out a blend's inputs for one visit after another.
class SignalReader {
 public:
  void begin(const Model& model, std::span<const Scored> visit) {
    evidence_.gather(model, visit);
    begun_ = 0;
  }

  [[nodiscard]] const Evidence& evidence() const { return evidence_; }

  /// Writes a row of compressed inputs for each item.
  void read(std::uint32_t set, std::span<const Index> items, DenseRows& inputs) {
    std::apply([&](auto&... signals) { (begin_once(signals, set), ...); }, list_);
    const std::size_t columns = input_count(set);
    inputs.make_room(whole_tiles(items.size()), columns);
    std::fill_n(inputs[0], whole_tiles(items.size()) * inputs.width, 0.0F);
    for (std::size_t row = 0; row < items.size(); ++row) inputs[row][0] = 1;
    Columns out{inputs[0] + 1, inputs.width};
    std::apply([&](auto&... signals) { (write(signals, set, items, out), ...); }, list_);
    compress_inputs(inputs, items.size());
  }

 private:
  template <Signal S>
  void begin_once(S& signal, std::uint32_t set) {
    if (((set & ~begun_) >> S::info.id & 1U) == 0) return;
    signal.begin(evidence_);
    begun_ |= 1U << S::info.id;
  }

  /// Moves `out` on to the next signal's columns.
  template <Signal S>
  void write(S& signal, std::uint32_t set, std::span<const Index> items, Columns& out) {
    if ((set >> S::info.id & 1U) == 0) return;
    signal.write(evidence_, items, out);
    out.first += S::fixed_weights.size();
  }

  Evidence evidence_;
  SignalList list_;
  std::uint32_t begun_ = 0;
};

}  // namespace shoprec::detail
