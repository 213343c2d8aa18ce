#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <shoprec/core/workers.hpp>
#include <shoprec/data/intervals.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/data/rating_scale.hpp>

namespace shoprec {

/// The rating of each entry of a log, which has the feedback that the scale was learned from.
inline std::vector<float> implicit_ratings(const Log& log, const RatingScale& scale,
                                           Workers& workers) {
  std::vector<float> ratings(log.baskets.values.size());
  workers.for_each({}, ratings.size(), 65'536,
                   [&](std::size_t begin, std::size_t end, std::size_t) {
                     for (std::size_t entry = begin; entry < end; ++entry) {
                       ratings[entry] = scale.rate(log.kind(entry), [&](std::size_t column) {
                         return log.feedback[column].values[entry];
                       });
                     }
                   });
  return ratings;
}

/// The same on one thread.
inline std::vector<float> implicit_ratings(const Log& log, const RatingScale& scale) {
  Workers alone({.threads = 1});
  return implicit_ratings(log, scale, alone);
}

namespace detail {

/// The intervals of one kind of feedback, with their tallies. A category page cannot be bought, so
/// what was done on it says nothing of the purchase rate.
inline FeedbackScale tally_feedback(const Log& log, const FeedbackColumn& column) {
  const auto counts = [&](std::size_t entry) {
    return !std::isnan(column.values[entry]) && log.kind(entry) != Kind::category;
  };
  std::vector<double> sample;
  const std::size_t step = column.values.size() / 500'000 + 1;
  for (std::size_t entry = 0, counted = 0; entry < column.values.size(); ++entry) {
    if (counts(entry) && counted++ % step == 0) sample.push_back(column.values[entry]);
  }
  FeedbackScale scale{.name = column.name, .bounds = equally_filled_bounds(std::move(sample))};
  scale.intervals.resize(scale.bounds.size() + 1);
  for (std::size_t entry = 0; entry < column.values.size(); ++entry) {
    if (!counts(entry)) continue;
    FeedbackInterval& interval = scale.intervals[interval_of(scale.bounds, column.values[entry])];
    ++interval.events;
    interval.purchases += log.kind(entry) == Kind::purchase ? 1 : 0;
  }
  return scale;
}

/// A kind of feedback weighs as much as its intervals' preferences differ: not at all if it has
/// one value, or comes with no purchase, or with nothing else.
inline FeedbackScale learn_feedback_scale(const Log& log, const FeedbackColumn& column) {
  constexpr double prior_purchases = 2;  // Draws the rate of a thin interval to that of them all.
  FeedbackScale scale = tally_feedback(log, column);
  FeedbackInterval all;
  for (const FeedbackInterval& interval : scale.intervals) {
    all.events += interval.events;
    all.purchases += interval.purchases;
  }
  scale.weight = 0;
  if (all.purchases == 0) return scale;
  const double prior_events =
      prior_purchases * static_cast<double>(all.events) / static_cast<double>(all.purchases);
  float highest = 0;
  for (FeedbackInterval& interval : scale.intervals) {
    interval.preference =
        static_cast<float>((static_cast<double>(interval.purchases) + prior_purchases) /
                           (static_cast<double>(interval.events) + prior_events));
    highest = std::max(highest, interval.preference);
  }
  for (FeedbackInterval& interval : scale.intervals) {
    interval.preference /= highest;
    scale.weight = std::max(scale.weight, 1 - interval.preference);
  }
  return scale;
}

}  // namespace detail

/// Learns what each kind of feedback is worth from how often it goes with a purchase. A log with
/// no purchases rates every visit 1. A view without feedback is worth the mean of those with it
/// or, where there are none, the log's purchase rate.
inline RatingScale learn_rating_scale(const Log& log, Workers& workers) {
  const auto count = [&](Kind kind) {
    return static_cast<double>(std::count(log.kinds.begin(), log.kinds.end(), kind));
  };
  const double purchases = count(Kind::purchase);
  if (purchases == 0) return {};

  // While `plain` is NaN it marks the entries that have no feedback.
  RatingScale scale{.plain = std::nanf("")};
  scale.feedback.resize(log.feedback.size());
  workers.for_each({}, log.feedback.size(), 1, [&](std::size_t column, std::size_t, std::size_t) {
    scale.feedback[column] = detail::learn_feedback_scale(log, log.feedback[column]);
  });
  const std::vector<float> ratings = implicit_ratings(log, scale, workers);
  double sum = 0;
  double rated = 0;
  for (std::size_t entry = 0; entry < ratings.size(); ++entry) {
    if (log.kind(entry) != Kind::view || std::isnan(ratings[entry])) continue;
    sum += ratings[entry];
    ++rated;
  }
  const double products = static_cast<double>(ratings.size()) - count(Kind::category);
  scale.plain = static_cast<float>(rated > 0 ? sum / rated : purchases / products);
  // What is bought has been through the cart, so this is the cart's purchase rate.
  scale.cart =
      std::max(scale.plain, static_cast<float>(purchases / (purchases + count(Kind::cart))));
  return scale;
}

/// The same on one thread.
inline RatingScale learn_rating_scale(const Log& log) {
  Workers alone({.threads = 1});
  return learn_rating_scale(log, alone);
}

}  // namespace shoprec
