// A host with its own loss, outlier rule and ranker, on a simulated shop.
#include <cmath>
#include <cstdint>
#include <iostream>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <shoprec/evaluation/evaluate_host.hpp>
#include <shoprec/evaluation/simulator.hpp>
#include <shoprec/evaluation/split_strangers.hpp>
#include <shoprec/shoprec.hpp>

using Events = std::vector<shoprec::Event<>>;
using Query = shoprec::RankingQuery<std::string>;

// A Loss: the visited item should outscore each unvisited one. Scores become derivatives.
float pairwise_loss(float /*rating*/, float& visited, std::span<float> unvisited) {
  const auto pairs = static_cast<float>(unvisited.size());
  float loss = 0;
  float pull = 0;
  for (float& score : unvisited) {
    const float wrong = 1 / (1 + std::exp(visited - score));
    loss += std::log1p(std::exp(score - visited)) / pairs;
    score = wrong / pairs;
    pull += score;
  }
  visited = -pull;
  return loss;
}

// An OutlierRule: the counts that not even one partner is expected to reach.
std::uint32_t beyond_one_partner(const shoprec::FittedRow& row) {
  for (const auto& [count, partners] : row.histogram) {
    if (row.expected_tail(count) < 1) return count;
  }
  return shoprec::no_outliers;
}

// Trains a Ranker: what has come right after the last item seen, the latest first.
auto train_successors(const Events& log) {
  std::map<std::string, std::vector<std::string>> next;
  for (std::size_t at = log.size(); at-- > 1;) {
    if (log[at - 1].session == log[at].session) next[log[at - 1].item].push_back(log[at].item);
  }
  return [next = std::move(next)](const Query& query) {
    const auto found = next.find(query.seen.back());
    return found == next.end() ? std::span<const std::string>() : std::span(found->second);
  };
}

int main() {
  const shoprec::SimulatedShop simulated({.events = 30'000, .items = 300});
  const auto products = simulated.products();
  const auto train_library = [&](const Events& log) {
    const auto shop =
        shoprec::fit(log, products, {.outlier_rule = beyond_one_partner, .loss = &pairwise_loss});
    return
        [shop](const Query& query) { return shop.recommend(query.seen, {.count = query.count}); };
  };

  const auto [items, shop] = shoprec::index_shop(simulated.events(), products);
  const shoprec::Split split = shoprec::split_strangers(shop);
  const shoprec::Evaluation own = shoprec::evaluate_host(items, split, train_successors);
  const shoprec::Evaluation library = shoprec::evaluate_host(items, split, train_library);
  const shoprec::Estimate lead = shoprec::paired_difference(library, own);

  std::cout << "nDCG@10: successors " << own.ndcg.mean << ", shoprec " << library.ndcg.mean
            << ", which leads by " << lead.low << " to " << lead.high << '\n';
  return own.ndcg.low > 0 && lead.low > 0 ? 0 : 1;
}
