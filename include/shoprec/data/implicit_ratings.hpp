#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <shoprec/data/intervals.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/data/rating_scale.hpp>

namespace shoprec {

/// The rating of each entry of a log, which has the feedback that the scale was learned from.
inline std::vector<float> implicit_ratings(const Log& log, const RatingScale& scale) {
  std::vector<float> ratings(log.baskets.values.size());
  for (std::size_t entry = 0; entry < ratings.size(); ++entry) {
    ratings[entry] = scale.rate(
        log.kind(entry), [&](std::size_t column) { return log.feedback[column].values[entry]; });
  }
  return ratings;
}

namespace detail {

/// A kind of feedback weighs as much as its intervals' preferences differ.
inline FeedbackScale learn_feedback_scale(const Log& log, const FeedbackColumn& column,
                                          double overall_rate) {
  constexpr double prior_purchases = 2;  // Draws the rate of a thin interval to the overall one.
  std::vector<double> sample;
  const std::size_t step = column.values.size() / 500'000 + 1;
  for (std::size_t entry = 0; entry < column.values.size(); entry += step) {
    if (!std::isnan(column.values[entry])) sample.push_back(column.values[entry]);
  }
  FeedbackScale scale{.name = column.name, .bounds = equally_filled_bounds(sample)};
  scale.intervals.resize(scale.bounds.size() + 1);
  for (std::size_t entry = 0; entry < column.values.size(); ++entry) {
    if (std::isnan(column.values[entry])) continue;
    FeedbackInterval& interval = scale.intervals[interval_of(scale.bounds, column.values[entry])];
    ++interval.events;
    interval.purchases += log.kind(entry) == Kind::purchase ? 1 : 0;
  }
  float highest = 0;
  for (FeedbackInterval& interval : scale.intervals) {
    interval.preference =
        static_cast<float>((static_cast<double>(interval.purchases) + prior_purchases) /
                           (static_cast<double>(interval.events) + prior_purchases / overall_rate));
    highest = std::max(highest, interval.preference);
  }
  float lowest = 1;
  for (FeedbackInterval& interval : scale.intervals) {
    interval.preference /= highest;
    lowest = std::min(lowest, interval.preference);
  }
  scale.weight = std::max(1 - lowest, 0.01F);
  return scale;
}

}  // namespace detail

/// Learns what each kind of feedback is worth from how often it goes with a purchase. A log with
/// no purchases rates every visit 1. Without feedback, a view is worth the log's purchase rate.
inline RatingScale learn_rating_scale(const Log& log) {
  const auto count = [&](Kind kind) {
    return static_cast<double>(std::count(log.kinds.begin(), log.kinds.end(), kind));
  };
  const double purchases = count(Kind::purchase);
  if (purchases == 0) return {};
  const double overall_rate =
      purchases / (static_cast<double>(log.kinds.size()) - count(Kind::category));

  // While `plain` is NaN it marks the entries that have no feedback.
  RatingScale scale{.plain = std::nanf(""), .cart = 0};
  for (const FeedbackColumn& column : log.feedback) {
    scale.feedback.push_back(detail::learn_feedback_scale(log, column, overall_rate));
  }
  double sum = 0;
  double rated = 0;
  for (const float rating : implicit_ratings(log, scale)) {
    sum += std::isnan(rating) ? 0 : rating;
    rated += std::isnan(rating) ? 0 : 1;
  }
  scale.plain = static_cast<float>(rated > purchases ? sum / rated : overall_rate);
  // What is bought has been through the cart, so this is the cart's purchase rate.
  scale.cart =
      std::max(scale.plain, static_cast<float>(purchases / (purchases + count(Kind::cart))));
  return scale;
}

}  // namespace shoprec
