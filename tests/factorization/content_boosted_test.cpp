#include <doctest/doctest.h>

#include <Eigen/SparseCore>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <shoprec/factorization/content_boosted_mf.hpp>
#include <shoprec/factorization/fit_matrix.hpp>

#include "matrices.hpp"

using namespace shoprec;
using doctest::Approx;
using doctest::Contains;
using Eigen::MatrixXd;
using Model = ContentBoostedMF<int>;
using Options = ContentBoostedOptions;

namespace {

struct Rating {
  std::string visitor;
  int item;
  double rating;
};

/// Items 0 to 9, 10 to 19 and 20 to 29 are three shelves, with the pages 100, 101 and 102.
/// Visitor v keeps to shelf v % 3, and buys what it scrolls far on. Later rows are older.
std::vector<Event<int>> shelf_events() {
  std::vector<Event<int>> events;
  Random random(1);
  for (int visitor = 0; visitor < 150; ++visitor) {
    const std::string session = "v" + std::to_string(visitor);
    double time = 10'000 - 10 * visitor;
    events.push_back({session, 100 + visitor % 3, time, "category"});
    std::vector<int> shelf{0, 1, 2, 3, 4, 5, 6, 7, 8};  // Nobody sees a shelf's last item.
    random.shuffle(shelf);
    for (const int place : std::span(shelf).first(4)) {
      const double scroll = random.below(4);
      events.push_back({session,
                        visitor % 3 * 10 + place,
                        ++time,
                        scroll == 3 && place < 5 ? "purchase" : "view",
                        "",
                        {{"scroll", scroll}}});
    }
  }
  return events;
}

std::vector<Product<int>> shelf_products() {
  std::vector<Product<int>> products;
  products.reserve(33);
  for (int item = 0; item < 30; ++item)
    products.push_back({item, {{"shelf", std::to_string(item / 10)}}});
  for (int shelf = 0; shelf < 3; ++shelf)
    products.push_back({100 + shelf, {{"shelf", std::to_string(shelf)}}});
  return products;
}

Options small(Options options = {}) {
  options.factors.factors = 6;
  options.factors.passes = 12;
  options.factors.negatives = 8;
  options.factors.batch = 16;
  options.execution.threads = 1;
  return options;
}

/// The shelf whose items have the highest mean score.
std::ptrdiff_t best_shelf(const std::vector<ScoredItem<int>>& list) {
  Eigen::Array3f sums = Eigen::Array3f::Zero();
  Eigen::Array3f counts = sums;
  for (const auto& [item, score] : list) {
    sums(item / 10) += score;
    counts(item / 10) += 1;
  }
  std::ptrdiff_t best = 0;
  (sums / counts).maxCoeff(&best);
  return best;
}

Options exact_fit() {
  Options options = Options::published();
  options.adapt = false;
  options.factors.factors = 2;
  options.factors.passes = 300;
  options.factors.learning_rate = 0.03F;
  options.factors.regularization = 0;
  return options;
}

/// Half of the entries, but none from the column `unrated` on.
Eigen::SparseMatrix<double> sampled(const MatrixXd& full, int unrated) {
  Eigen::SparseMatrix<double> known(full.rows(), full.cols());
  Random random(2);
  for (int item = 0; item < unrated; ++item) {
    for (int visitor = 0; visitor < full.rows(); ++visitor) {
      if (random.below(2) == 0) known.insert(visitor, item) = full(visitor, item);
    }
  }
  return known;
}

MatrixXd predicted(const ContentBoostedMF<Index>& model) {
  return (model.visitor_factors() * model.item_factors().transpose()).cast<double>();
}

}  // namespace

TEST_CASE("planted factors are recovered from half of their product") {
  const MatrixXd planted = test::random_matrix(30, 2, 1) * test::random_matrix(2, 24, 2);
  const auto model = fit_matrix(sampled(planted, 24), exact_fit());
  CHECK(predicted(model).isApprox(planted, 0.01));
  CHECK(model.predict(7, 5).value() == Approx(planted(7, 5)).epsilon(0.01));
  CHECK(model.loss() < 1e-5);
}

TEST_CASE("planted factors of attributes give the ratings of items that nobody rated") {
  const MatrixXd a = (test::random_matrix(24, 5, 3).array() > 0).cast<double>();
  const MatrixXd planted =
      test::random_matrix(30, 2, 4) * (a * test::random_matrix(5, 2, 5)).transpose();
  const auto model = fit_matrix(sampled(planted, 20), a.sparseView(), exact_fit());
  CHECK(predicted(model).rightCols(4).isApprox(planted.rightCols(4), 0.01));
  CHECK(model.item_factors().isApprox(a.cast<float>() * model.attribute_factors()));
}

TEST_CASE("a source of ratings is fitted as given, and a later rating replaces an earlier one") {
  const std::vector<Rating> ratings{{"ann", 7, 5}, {"bob", 7, 2},  {"ann", 8, -1},
                                    {"ann", 7, 1}, {"bob", 8, -2}, {"cy", 7, 3}};
  const ContentBoostedMF model(ratings, exact_fit());
  CHECK(model.predict("ann", 7).value() == Approx(1).epsilon(0.01));
  CHECK(model.predict("bob", 8).value() == Approx(-2).epsilon(0.01));
  CHECK(model.rank_for("cy").size() == 1);
  CHECK(model.rank_for("ann").empty());
}

TEST_CASE("on visited items alone, the published loss predicts the same for all") {
  Options options = Options::published({.categories = false, .feedback = false});
  options.factors.regularization = 0;
  const Model model(shelf_events(), shelf_products(), options);
  CHECK(model.loss() < 1e-3);
  CHECK(model.predict("v0", 9).value() == Approx(1).epsilon(0.02));
}

TEST_CASE("known visitors and strangers get their own shelf, with any extensions and either loss") {
  for (unsigned bits = 0; bits < 16; ++bits) {
    Options options = small((bits & 8U) != 0 ? Options::published() : Options{});
    options.extensions = {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
    if ((bits & 8U) != 0) {
      options.factors.passes = 30;
      options.factors.learning_rate = 0.05F;
      options.factors.regularization = 1;
    }
    INFO(name_of(options.extensions), " in case ", bits);
    const Model model(shelf_events(), shelf_products(), options);
    for (int shelf = 0; shelf < 3; ++shelf) {
      CHECK(best_shelf(model.rank_for("v" + std::to_string(30 + shelf), 30)) == shelf);
      CHECK(best_shelf(model.rank({shelf * 10, shelf * 10 + 4}, 30)) == shelf);
      if (options.extensions.categories) CHECK(best_shelf(model.rank({100 + shelf}, 30)) == shelf);
    }
    CHECK(model.rank({}, 1000).size() == 30);
    CHECK((model.rank({101}) == model.rank({})) == !options.extensions.categories);
    CHECK(model.rating_scale().feedback.size() == (options.extensions.feedback ? 1 : 0));
    CHECK(model.attribute_factors().rows() == (options.extensions.attributes ? 3 : 0));
  }
}

TEST_CASE("queries of the default model") {
  std::vector<Product<int>> products = shelf_products();
  products[3].available = false;
  const Model model(shelf_events(), products, small());

  // An item with no events is ranked by its attributes.
  CHECK(model.score({11, 12}, 19).value() > model.score({11, 12}, 9).value() + 1);
  CHECK(model.score({11, 12}, 19).value() > model.score({11, 12}, 29).value() + 1);

  // A list has all that is offered and unseen, best first, with the scores of score().
  const auto list = model.rank({1, 777, 2, 1}, std::numeric_limits<std::size_t>::max());
  CHECK(list.size() == 27);
  CHECK(list == model.rank({1, 2}, 27));
  for (std::size_t at = 0; at < list.size(); ++at) {
    CHECK((list[at].item == 0 || list[at].item > 3));
    CHECK(list[at].score == model.score({1, 2}, list[at].item));
    if (at > 0) CHECK(list[at].score <= list[at - 1].score);
  }

  // A known visitor is a stranger who has seen the same.
  std::vector<Event<int>> own = shelf_events();
  std::erase_if(own, [](const Event<int>& event) { return event.session != "v77"; });
  CHECK(model.rank_for("v77") == model.rank(own));

  // What was bought counts for more than what was glanced at.
  const auto mixed = [&](const char* first, const char* second) {
    const std::vector<Event<int>> seen{{.item = 1, .kind = first}, {.item = 11, .kind = second}};
    return model.score(seen, 5).value() - model.score(seen, 15).value();
  };
  CHECK(mixed("purchase", "view") > mixed("view", "purchase"));

  CHECK_FALSE(model.predict("nobody", 1));
  CHECK_FALSE(model.predict("v1", 777));
  CHECK_FALSE(model.score({1}, 1LL << 40));
  CHECK(model.rank_for("nobody") == model.rank({777}));
  CHECK(model.rank({1}, 0).empty());
}

TEST_CASE("a visitor is the user where there is one, else the session or the basket's position") {
  const std::vector<Event<int>> events{
      {"s1", 1, 9}, {"s1", 2, 9, "", "ann"}, {"s2", 3, 1, "", "ann"}, {"ann", 4, 5}, {"s3", 4, 2},
      {"s3", 1, 3}};
  const Model model(events, small(Options::published()));
  REQUIRE(model.rank_for("ann").size() == 1);
  CHECK(model.rank_for("ann")[0].item == 4);
  CHECK(model.rank_for("s3").size() == 2);
  CHECK_FALSE(model.predict("s1", 1));

  const std::vector<std::vector<std::string>> baskets{{"a", "b"}, {}, {"c", "a", "c"}};
  const ContentBoostedMF named(baskets, small());
  CHECK(named.rank_for(0).at(0).item == "c");
  CHECK(named.find_visitor(1) == no_index);
  CHECK(named.rank_for(2).at(0).item == "b");
}

TEST_CASE("a host's own loss is minimized") {
  Options options = small();
  options.loss = [](float /*rating*/, float& visited, std::span<float> unvisited) {
    const float score = std::exchange(visited, 0);
    float hinge = 0;
    for (float& other : unvisited) {
      hinge += std::fmax(0.0F, 1 + other - score);
      other = 1 + other > score ? 1 : 0;
      visited -= other;
    }
    return hinge;
  };
  CHECK(best_shelf(Model(shelf_events(), options).rank({21, 22}, 30)) == 2);
}

TEST_CASE("one seed gives the same factors at any thread count" * doctest::test_suite("threads")) {
  for (Options options : {small(), small(Options::published())}) {
    options.factors.passes = 3;
    const Model one(shelf_events(), shelf_products(), options);
    for (const std::size_t threads : {2U, 5U}) {
      options.execution.threads = threads;
      CHECK(Model(shelf_events(), shelf_products(), options).item_factors() == one.item_factors());
    }
    options.factors.seed = 1;
    CHECK(Model(shelf_events(), shelf_products(), options).item_factors() != one.item_factors());
  }
}

TEST_CASE("the published settings adapt to the size of the ratings, and to divergence") {
  const std::vector<Rating> ratings{{"ann", 1, 1}, {"bob", 1, 7}};  // Their root mean square is 5.
  Options options = Options::published();
  const Model model(ratings, options);
  CHECK(model.settings().learning_rate == Approx(options.factors.learning_rate / 5));
  CHECK(model.settings().regularization == Approx(options.factors.regularization * 5));
  options.factors.learning_rate = 50;
  options.extensions.feedback = false;
  CHECK(Model(shelf_events(), options).settings().learning_rate < 2);
}

TEST_CASE("divergence throws, and so does cancelling") {
  Options options = Options::published();
  options.factors.learning_rate = 50;
  options.adapt = false;
  CHECK_THROWS_WITH_AS(Model(shelf_events(), options), Contains("diverged"), Diverged);
  options = {.execution = {.progress = [](const Progress&) { return false; }}};
  CHECK_THROWS_AS(Model(shelf_events(), options), Cancelled);
}

TEST_CASE("an option out of range is named") {
  const float nan = std::nanf("");
  const std::vector<std::pair<const char*, FactorOptions>> cases{
      {"factors", {.factors = 0}},
      {"factors", {.factors = 1025}},
      {"passes", {.passes = 0}},
      {"learning_rate", {.learning_rate = 0}},
      {"learning_rate", {.learning_rate = nan}},
      {"regularization", {.regularization = -1}},
      {"negatives", {.negatives = 0}},
      {"negatives", {.negatives = 5000}},
      {"batch", {.batch = 0}},
      {"own_dropout", {.own_dropout = 1}},
      {"decay", {.decay = nan}},
      {"most_per_basket", {.most_per_basket = 1}}};
  const std::vector<Event<int>> events = shelf_events();
  for (const auto& wrong : cases) {
    CHECK_THROWS_WITH_AS(Model(events, {.factors = wrong.second}), Contains(wrong.first), Error);
  }
}

TEST_CASE("bad ratings and matrices are refused") {
  using Triples = std::vector<Rating>;
  CHECK_THROWS_WITH_AS(Model(Triples{}), Contains("no ratings"), Error);
  CHECK_THROWS_WITH_AS(Model(std::vector<Event<int>>{}), Contains("no events"), Error);
  CHECK_THROWS_WITH_AS(Model(Triples{{"a", 1, std::nan("")}}), Contains("not a finite"), Error);
  CHECK_THROWS_WITH_AS(Model(Triples{{"a", 1, -1}}), Contains("below 0"), Error);
  CHECK_THROWS_WITH_AS(Model(Triples{{"a", 55, 1}}, shelf_products()), Contains("same ids"), Error);

  Eigen::SparseMatrix<double> ratings(2, 3);
  CHECK_THROWS_WITH_AS((void)fit_matrix(ratings), Contains("no ratings"), Error);
  CHECK_THROWS_WITH_AS((void)fit_matrix(ratings, ratings), Contains("have 2 rows"), Error);
  ratings.insert(1, 2) = 1e300;
  CHECK_THROWS_WITH_AS((void)fit_matrix(ratings), Contains("row 1, column 2"), Error);
}
