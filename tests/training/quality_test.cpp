#include <map>

#include <shoprec/data/index_shop.hpp>
#include <shoprec/evaluation/evaluate_host.hpp>
#include <shoprec/evaluation/simulator.hpp>
#include <shoprec/evaluation/split_strangers.hpp>

#include "ranking/contract.hpp"

using namespace shoprec;
using namespace small_shop;

namespace {

/// A simulated shop with few events for its catalogue, whose newest visitors are held out.
class Trial {
 public:
  explicit Trial(const SimulatedShop& simulated)
      : indexed_(index_shop(simulated.events(), simulated.products())),
        split_(split_strangers(indexed_.shop, {.held_out = 0.3})) {
    for (const Product<>& product : simulated.products()) catalogue_.push_back(product);
  }

  [[nodiscard]] Evaluation of_bestsellers() const {
    Workers workers({.threads = 1});
    return evaluate(split_, PopularRanker(split_), workers);
  }

  /// `change` may alter the events that it trains on.
  template <class Change = std::identity>
  [[nodiscard]] Evaluation of(Method method, Change change = {}) const {
    return evaluate_host(indexed_.items, split_, [&](const Events& log) {
      return [shop = trained(change(log), catalogue_, {.method = method})](
                 const RankingQuery<std::string>& query) {
        return shop.recommend(query.seen, {.count = query.count});
      };
    });
  }

 private:
  IndexedShop<std::string> indexed_;
  Split split_;
  Products catalogue_;
};

const Trial& trial() {
  static const Trial made(SimulatedShop({.events = 16'000, .items = 600}));
  return made;
}

/// The log without times, each basket's rows ordered by `key(event)`.
template <class Key>
Events rearranged(const Events& log, Key key) {
  std::multimap<std::pair<int, decltype(key(log[0]))>, Event<>> rows;
  for (const Event<>& event : log)
    rows.emplace(std::pair(std::stoi(event.session), key(event)),
                 Event<>{event.session, event.item});
  Events out;
  for (const auto& row : rows) out.push_back(row.second);
  return out;
}

bool reads(const Recommender<>& shop, const std::string& signal) {
  return std::ranges::count(shop.quality().signals, signal, &SignalShare::name) > 0;
}

}  // namespace

TEST_CASE("on a simulated shop the blend beats counts, and every method beats bestsellers") {
  const Evaluation blend = trial().of(Method::automatic);
  const Evaluation counts = trial().of(Method::counts);
  const Evaluation bestsellers = trial().of_bestsellers();
  CHECK(paired_difference(blend, counts).low > 0);
  CHECK(paired_difference(counts, bestsellers).low > 0);
  CHECK(paired_difference(trial().of(Method::factors), bestsellers).low > 0);
}

TEST_CASE("baskets sorted by id give the quality of shuffled ones") {
  const auto sorted = [](const Events& log) {
    return rearranged(log, [](const Event<>& event) { return event.item; });
  };
  const auto shuffled = [](const Events& log) {
    Random random(1);
    return rearranged(log, [&](const Event<>&) { return random.below(1'000'000); });
  };
  const double expected = trial().of(Method::automatic, shuffled).ndcg.mean;
  CHECK(trial().of(Method::automatic, sorted).ndcg.mean ==
        doctest::Approx(expected).epsilon(0.08).scale(0));
  CHECK_FALSE(trained(sorted(events()), {}, {.method = Method::counts}).model().ordered);
}

TEST_CASE("a model says how it did on held-out visitors") {
  const HeldOutQuality& quality = trained(Method::automatic).quality();
  CHECK(quality.learned);
  CHECK(quality.visits > 0);
  CHECK(quality.ndcg > 2 * quality.bestseller_ndcg);
  CHECK(quality.hit_rate > quality.bestseller_hit_rate);
  double total = 0;
  for (const SignalShare& signal : quality.signals) total += signal.share;
  CHECK(total == doctest::Approx(1).epsilon(1e-3));
}

TEST_CASE("a tiny log uses fixed weights, and says so") {
  Events log;
  for (int session = 0; session < 30; ++session) {
    for (const int item : {session % 10, (session % 10) ^ 1})
      log.push_back({id(session), id(item)});
  }
  const auto shop = trained(log, {}, {});
  CHECK_FALSE(shop.quality().learned);
  CHECK(shop.quality().signals.empty());
  for (int item = 0; item < 10; ++item) CHECK(shop.related(id(item))[0].item == id(item ^ 1));
}

TEST_CASE("the blend goes without the signals named") {
  const auto shop = trained(events(), products(), {.without_signals = {"factors", "attributes"}});
  for (const char* signal : {"factors", "attributes"}) {
    CHECK(reads(trained(Method::automatic), signal));
    CHECK_FALSE(reads(shop, signal));
  }
  CHECK(reads(shop, "pairs"));
  CHECK_THROWS_WITH_AS(trained(events(), {}, {.without_signals = {"luck"}}),
                       doctest::Contains("there is no signal 'luck'; there are "), Error);
}
