#include <doctest/doctest.h>

#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <limits>
#include <vector>

#include <shoprec/data/implicit_ratings.hpp>

using namespace shoprec;
using doctest::Approx;

namespace {

constexpr float absent = std::numeric_limits<float>::quiet_NaN();

struct Entries {
  std::size_t count;
  Kind kind;
  float scroll = absent;
  float time = absent;
};

Log log_of(std::initializer_list<Entries> groups) {
  Log log{.item_count = 1, .feedback = {{"scroll"}, {"time"}}};
  for (const auto& [count, kind, scroll, time] : groups) {
    for (std::size_t copy = 0; copy < count; ++copy) {
      log.baskets.values.push_back(0);
      log.baskets.end_row();
      log.kinds.push_back(kind);
      log.feedback[0].values.push_back(scroll);
      log.feedback[1].values.push_back(time);
    }
  }
  return log;
}

float rate(const RatingScale& scale, Kind kind, float scroll = absent, float time = absent) {
  return scale.rate(kind, [&](std::size_t column) { return column == 0 ? scroll : time; });
}

std::vector<float> ratings_of(const Log& log) {
  return implicit_ratings(log, learn_rating_scale(log));
}

using enum Kind;

}  // namespace

// Of 100 entries 10 are bought, so smoothing adds 2 purchases in 20 entries to each interval.
// Scroll 1 has (2 + 2) / (80 + 20) = 0.04 and scroll 9 has (8 + 2) / (20 + 20) = 0.25.
TEST_CASE("an interval is worth its smoothed purchase rate over the highest") {
  const Log log = log_of({{78, view, 1}, {2, purchase, 1}, {12, view, 9}, {8, purchase, 9}});
  const RatingScale scale = learn_rating_scale(log);
  CHECK(scale.feedback[0].bounds == std::vector<double>{1});
  CHECK(scale.feedback[0].intervals[1].events == 20);
  CHECK(scale.feedback[0].intervals[1].purchases == 8);
  const std::vector<float> ratings = implicit_ratings(log, scale);
  CHECK(ratings[0] == Approx(0.16));
  CHECK(ratings[78] == 1);
  CHECK(ratings[80] == 1);
  CHECK(rate(scale, view, -5) == Approx(0.16));
  CHECK(rate(scale, view, 1e9) == 1);
  CHECK(rate(scale, view) == Approx((78 * 0.16 + 12) / 90));
}

// Scroll is as above. Time 5 has (2 + 2) / (50 + 20) and time 60 has (8 + 2) / (50 + 20).
TEST_CASE("kinds of feedback are averaged, each weighing as much as its preferences differ") {
  const RatingScale scale = learn_rating_scale(log_of({{48, view, 1, 5},
                                                       {30, view, 1, 60},
                                                       {2, purchase, 1, 5},
                                                       {12, view, 9, 60},
                                                       {8, purchase, 9, 60}}));
  CHECK(rate(scale, view, 1, 60) == Approx((0.84 * 0.16 + 0.6) / (0.84 + 0.6)));
  CHECK(rate(scale, view, 9, 5) == Approx((0.84 + 0.6 * 0.4) / (0.84 + 0.6)));
  CHECK(rate(scale, view, absent, 5) == Approx(0.4));
}

TEST_CASE("many values fall into ten equally filled intervals") {
  Log log = log_of({{190, view}, {10, purchase}});
  for (std::size_t at = 0; at < 200; ++at) log.feedback[0].values[at] = static_cast<float>(at * at);
  const RatingScale scale = learn_rating_scale(log);
  REQUIRE(scale.feedback[0].intervals.size() == 10);
  for (const FeedbackInterval& interval : scale.feedback[0].intervals) CHECK(interval.events == 20);
  CHECK(rate(scale, view, 0) == Approx(2.0 / 12));
}

TEST_CASE("a log with no purchases, or nothing else, rates every visit 1") {
  const std::vector<float> ones(4, 1);
  CHECK(ratings_of(log_of({{2, view, 1}, {1, cart, 9}, {1, category}})) == ones);
  CHECK(ratings_of(log_of({{3, purchase, 1}, {1, purchase, 9}})) == ones);
  CHECK(ratings_of(log_of({{3, purchase}, {1, category, 9}})) == ones);
  const RatingScale orders = learn_rating_scale(log_of({{3, purchase, 1}, {1, purchase, 9}}));
  CHECK(rate(orders, view) == 1);
  CHECK(rate(orders, cart, 1) == 1);
  CHECK(learn_rating_scale({}).plain == 1);
}

TEST_CASE("without feedback, a view and a cart are each worth their purchase rate") {
  const RatingScale scale =
      learn_rating_scale(log_of({{50, category}, {30, view}, {6, cart}, {4, purchase}}));
  CHECK(rate(scale, view) == Approx(0.1));
  CHECK(rate(scale, category) == Approx(0.1));
  CHECK(rate(scale, cart) == Approx(0.4));
}

TEST_CASE("feedback that cannot tell buyers from others says nothing") {
  for (const Log& log : {log_of({{80, view, 1}, {10, view, 9}, {10, purchase}}),
                         log_of({{90, view}, {7, purchase, 1}, {3, purchase, 9}}),
                         log_of({{90, view, 1}, {10, purchase, 1}})}) {
    const RatingScale scale = learn_rating_scale(log);
    for (const float scroll : {1.0F, 9.0F, absent}) CHECK(rate(scale, view, scroll) == Approx(0.1));
  }
}

TEST_CASE("category pages and purchases without feedback leave the intervals' worth alone") {
  const RatingScale scale = learn_rating_scale(log_of({{78, view, 1},
                                                       {2, purchase, 1},
                                                       {12, view, 9},
                                                       {8, purchase, 9},
                                                       {500, category, 9},
                                                       {500, purchase}}));
  CHECK(rate(scale, view, 1) == Approx(0.16));
  CHECK(rate(scale, view) == Approx((78 * 0.16 + 12) / 90));
}

TEST_CASE("the lowest rating still has weight") {
  CHECK(weight_of_rating(0) > 0);
  CHECK(weight_of_rating(0.5F) > weight_of_rating(0));
  CHECK(weight_of_rating(1) == Approx(1));
}
