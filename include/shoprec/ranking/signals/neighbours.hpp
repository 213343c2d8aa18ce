#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include <shoprec/ranking/signal.hpp>
#include <shoprec/ranking/signals/popularity.hpp>

namespace shoprec::detail {

/// A new item borrows the standing of the items most like it: how they are linked to the visit,
/// how their factors score, and how much they are seen.
struct NeighbourSignal {
  static constexpr SignalInfo info{11, "neighbours", false, true};
  static constexpr std::array<float, 10> fixed_weights{0.15F, 0.15F, 3, 0, 0, 0, 0.15F};
  static bool applies(const Model& model) { return !model.likeness.weights.empty(); }

  void begin(const Evidence& /*evidence*/) {}

  static void write(const Evidence& evidence, std::span<const Index> items, Columns out) {
    const Model& model = evidence.model();
    const DenseRows& vectors = model.factors.items;
    with_widest_pack([&]<class P>() SHOPREC_KERNEL {
      for (std::size_t row = 0; row < items.size(); ++row) {
        Average wide;
        Average close;
        float best = 0;
        float nearest = 0;
        for (const auto& [other, cosine] : model.likeness.alike[items[row]]) {
          if (!is_kin(model, other)) continue;
          nearest = std::max(nearest, cosine);
          const float chance = evidence.tally(other).chance;
          const float score = P::dot(evidence.visitor(), vectors[other], vectors.width);
          const float closeness = cosine / nearest * cosine / nearest;
          wide.add(closeness, chance, score, model.demand[other]);
          close.add(closeness * closeness * closeness * closeness, chance, score,
                    model.demand[other]);
          best = std::max(best, chance * cosine);
        }
        const std::array values{1e4F * wide.chance / wide.weight,
                                1e4F * close.chance / close.weight,
                                wide.score / wide.weight / 16,
                                close.score / close.weight / 16,
                                wide.seen / wide.weight,
                                close.seen / close.weight,
                                wide.seen_of_late / wide.weight,
                                close.seen_of_late / close.weight,
                                1e4F * best,
                                nearest};
        std::copy(values.begin(), values.end(), out[row]);
      }
    });
  }

 private:
  struct Average {
    float weight = 1e-6F;
    float chance = 0;
    float score = 0;
    float seen = 0;
    float seen_of_late = 0;

    void add(float part, float its_chance, float its_score, const Demand& demand) {
      weight += part;
      chance += part * its_chance;
      score += part * its_score;
      seen += part * std::sqrt(demand[overall]);
      seen_of_late += part * std::sqrt(demand[of_late]);
    }
  };
};

}  // namespace shoprec::detail
