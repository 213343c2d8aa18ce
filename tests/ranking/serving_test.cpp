#include <atomic>
#include <thread>

#include <shoprec/live_recommender.hpp>

#include "contract.hpp"

using namespace shoprec;
using small_shop::Shop;
using namespace small_shop;

TEST_CASE("many visits at once get the lists that they get one by one" *
          doctest::test_suite("threads")) {
  std::vector<Ids> visits(300);
  for (int at = 0; at < 300; ++at) {
    for (int step = 0; step < at % 4; ++step) visits[at].push_back(id((at + 7 * step) % 125));
  }
  const auto in_stock = [](std::string_view item) { return item.back() != '7'; };
  for_each_method([&](const Shop& plain) {
    const Shop shop = plain.with({.pins = {{id(1), id(90)}}, .caps = {{"brand", 2}}});
    std::vector<List> expected;
    expected.reserve(visits.size());
    for (const Ids& visit : visits)
      expected.push_back(shop.recommend(visit, {.reasons = true}, in_stock));
    for (const std::size_t threads : {1, 5})
      CHECK(shop.recommend_each(visits, {.reasons = true}, in_stock, {.threads = threads}) ==
            expected);
    CHECK(shop.recommend_each(std::vector<Ids>{}).empty());
    const auto stop = [](const Progress&) { return false; };
    CHECK_THROWS_AS((void)shop.recommend_each(visits, {}, in_stock, {.progress = stop}), Cancelled);
  });
}

TEST_CASE("no query is lost or mixed while models are swapped" * doctest::test_suite("threads")) {
  const auto ask = [](const Shop& shop, Buffer<>& buffer) {
    return std::vector{shop.related(buffer, id(40)),
                       shop.recommend(buffer, {id(5), id(62), "variant-500"})};
  };
  // Each is made anew, so that the last request that holds it frees it.
  const auto make = [](std::size_t turn) {
    return added(trained(methods[turn % 4]), {product(500)});
  };
  std::vector<std::vector<List>> right(4);
  Buffer scratch;
  for (std::size_t turn = 0; turn < 4; ++turn) right[turn] = ask(make(turn), scratch);

  LiveRecommender live(make(0));
  std::atomic<int> answered = 0;
  std::atomic<int> wrong = 0;
  std::atomic<unsigned> models_met = 0;
  {
    const auto serve = [&](const std::stop_token& token) {
      for (Buffer buffer; !token.stop_requested(); ++answered) {
        const auto which = std::ranges::find(right, ask(live.current(), buffer)) - right.begin();
        models_met |= 1U << which;
        wrong += which == 4 ? 1 : 0;
        std::this_thread::yield();
      }
    };
    const std::array<std::jthread, 3> servers{std::jthread(serve), std::jthread(serve),
                                              std::jthread(serve)};
    for (std::size_t turn = 1; turn <= 24; ++turn) {
      live.replace(make(turn));
      for (const int until = answered + 10; answered < until;) std::this_thread::yield();
    }
  }
  CHECK(wrong == 0);
  CHECK(models_met == 0b1111);
}
