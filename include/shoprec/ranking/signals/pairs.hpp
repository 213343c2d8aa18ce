#pragma once

#include <array>
#include <cstddef>
#include <span>

#include <shoprec/ranking/signal.hpp>

namespace shoprec::detail {

/// Some channels of the links from the items seen: their mean, their latest and their strongest.
template <Link::Channel... Channels>
struct LinkSignal {
  static constexpr std::array<float, 3 * sizeof...(Channels)> fixed_weights{};
  static bool applies(const Model& /*model*/) { return true; }

  void begin(const Evidence& /*evidence*/) {}

  void write(const Evidence& evidence, std::span<const Index> items, Columns out) const {
    constexpr float scale = 1000;
    for (std::size_t row = 0; row < items.size(); ++row) {
      const Tally& tally = evidence.tally(items[row]);
      float* next = out[row];
      for (const Link::Channel channel : {Channels...}) {
        *next++ = scale * tally.mean[channel];
        *next++ = scale * tally.latest[channel];
        *next++ = scale * tally.most[channel];
      }
    }
  }
};

/// Pair counts, under three normalizations.
struct PairSignal : LinkSignal<Link::share, Link::recent, Link::cosine> {
  static constexpr SignalInfo info{2, "pairs", true, false};
};

/// What follows what.
struct OrderSignal : LinkSignal<Link::after, Link::before> {
  static constexpr SignalInfo info{3, "order", true, false};
  static bool applies(const Model& model) { return model.ordered; }
};

/// Partners of partners, which say most where counts are thin.
struct WalkSignal : LinkSignal<Link::walk> {
  static constexpr SignalInfo info{4, "walk", true, false};
};

struct DirectSignal : LinkSignal<Link::direct> {
  static constexpr SignalInfo info{5, "direct", true, false};
};

/// Paper 1: how far the counts lie out in the tails of their logarithmic series.
struct RepeatSignal : LinkSignal<Link::surprise> {
  static constexpr SignalInfo info{6, "repeat buying", true, false};
};

}  // namespace shoprec::detail
