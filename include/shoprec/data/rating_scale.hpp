#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <shoprec/data/intervals.hpp>
#include <shoprec/data/kind.hpp>

namespace shoprec {

/// One interval of one kind of feedback.
struct FeedbackInterval {
  std::uint64_t events = 0;     ///< Entries of the log that fell into it.
  std::uint64_t purchases = 0;  ///< Of those, the ones bought.
  float preference = 0;         ///< Its smoothed purchase rate over the highest such rate.
};

/// What the values of one kind of feedback say of a visitor's interest: its local preference.
struct FeedbackScale {
  std::string name{};                         ///< Such as "scroll".
  std::vector<double> bounds{};               ///< See equally_filled_bounds().
  std::vector<FeedbackInterval> intervals{};  ///< One more than there are bounds.
  float weight = 1;                           ///< Its part in the average.
};

/// Turns what a visitor did into a rating from 0 to 1 (Peska and Vojtas 2014, section 4.2).
struct RatingScale {
  std::vector<FeedbackScale> feedback{};  ///< For each kind of feedback, by name.
  float plain = 1;  ///< The rating without feedback: the mean, or 1 in a log with no purchases.
  float cart = 1;   ///< The least rating of an item that was put in the cart.

  /// `value_of(n)` is the event's value for feedback[n], or NaN.
  template <class ValueOf>
  [[nodiscard]] float rate(Kind kind, const ValueOf& value_of) const {
    if (kind == Kind::purchase) return 1;
    float sum = 0;
    float weights = 0;
    for (std::size_t column = 0; column < feedback.size(); ++column) {
      const FeedbackScale& scale = feedback[column];
      const auto value = static_cast<double>(static_cast<float>(value_of(column)));
      if (std::isnan(value)) continue;
      sum += scale.weight * scale.intervals[interval_of(scale.bounds, value)].preference;
      weights += scale.weight;
    }
    const float rating = weights > 0 ? sum / weights : plain;
    return kind == Kind::cart ? std::max(rating, cart) : rating;
  }
};

/// How much an event of this rating counts. Most views are single ones, which rate lowest and
/// must still count, so the weight has a floor.
constexpr float weight_of_rating(float rating) { return 0.4F + 0.6F * rating; }

}  // namespace shoprec
