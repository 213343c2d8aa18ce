#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include <shoprec/ranking/signal.hpp>

namespace shoprec::detail {

/// How far an item's price, size and the like are from those of the items seen. Intervals alone
/// do not know which of them are neighbours.
class NumberSignal {
 public:
  static constexpr SignalInfo info{10, "numbers", true, true};
  static constexpr std::size_t most = 3;  // The first attributes that have intervals.
  static constexpr std::array<float, 2 * most> fixed_weights{};
  static bool applies(const Model& model) { return !model.catalogue.bounds.values.empty(); }

  void begin(const Evidence& evidence) {
    const Catalogue& catalogue = evidence.model().catalogue;
    attributes_.fill(no_index);
    for (Index attribute = 0, found = 0; attribute < catalogue.bounds.size() && found < most;
         ++attribute) {
      if (!catalogue.bounds[attribute].empty()) attributes_[found++] = attribute;
    }
    std::array<float, most> weights{};
    usual_ = {};
    for (const Evidence::Seen& seen : evidence.seen()) {
      for_each_number(catalogue, seen.item, [&](std::size_t column, float place) {
        usual_[column] += (seen.mean + seen.latest) * place;
        weights[column] += seen.mean + seen.latest;
      });
    }
    for (std::size_t column = 0; column < most; ++column) {
      usual_[column] = weights[column] > 0 ? usual_[column] / weights[column] : 0.5F;
    }
  }

  void write(const Evidence& evidence, std::span<const Index> items, Columns out) const {
    const Catalogue& catalogue = evidence.model().catalogue;
    for (const Index item : items) __builtin_prefetch(catalogue.numbers[item].data());
    for (std::size_t row = 0; row < items.size(); ++row) {
      std::fill_n(out[row], 2 * most, 0.5F);
      for_each_number(catalogue, items[row], [&](std::size_t column, float place) {
        out[row][2 * column] = place;
        out[row][2 * column + 1] = 8 * std::abs(place - usual_[column]);
      });
    }
  }

 private:
  /// A number's place runs from 0 to 1, and is a half at the median.
  template <class Take>
  void for_each_number(const Catalogue& catalogue, Index item, const Take& take) const {
    for (const auto& [attribute, value] : catalogue.numbers[item]) {
      for (std::size_t column = 0; column < most; ++column) {
        if (attribute != attributes_[column]) continue;
        const std::span<const double> bounds = catalogue.bounds[attribute];
        const double middle = bounds[bounds.size() / 2];
        const double spread = value < middle ? middle - bounds.front() : bounds.back() - middle;
        const double away = std::clamp(value - middle, -1e30, 1e30);
        take(column,
             static_cast<float>(0.5 + away / (2 * std::abs(away) + std::abs(spread) + 1e-30)));
      }
    }
  }

  std::array<Index, most> attributes_{};
  std::array<float, most> usual_{};
};

}  // namespace shoprec::detail
