#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <shoprec/core/random.hpp>

/// Simulated logs, and their pairs counted in the plainest way.
namespace brute_force {

struct Visit {
  int session;
  int user;
  int item;
};

struct Triple {
  int item;
  int related;
  double count;
};

/// Items of unequal popularity, with repeats. Item i tends to go with i ^ 1, and a user often
/// comes back for the same basket.
inline std::vector<Visit> random_log(std::uint64_t seed, int sessions, int items) {
  shoprec::Random random(seed);
  std::vector<Visit> log;
  for (int session = 0; session < sessions; ++session) {
    const auto user = static_cast<int>(random.below(static_cast<std::size_t>(sessions)));
    shoprec::Random draw(seed, random.uniform() < 0.5 ? 1 + 2 * user : 2 + 2 * session);
    do {
      const double place = draw.uniform();
      const auto item = static_cast<int>(place * place * items);
      log.push_back({session, user, item});
      if (draw.uniform() < 0.3) log.push_back({session, user, item ^ 1});
    } while (draw.uniform() < 0.6);
  }
  return log;
}

struct Together {
  std::uint32_t count = 0;
  std::set<int> users;
};

/// Every ordered pair, an item with itself included.
inline std::map<std::pair<int, int>, Together> count_pairs(const std::vector<Visit>& log) {
  std::map<std::pair<int, int>, std::set<int>> baskets;
  for (const Visit& visit : log) baskets[{visit.session, visit.user}].insert(visit.item);
  std::map<std::pair<int, int>, Together> pairs;
  for (const auto& [key, basket] : baskets) {
    for (const int a : basket) {
      for (const int b : basket) {
        ++pairs[{a, b}].count;
        pairs[{a, b}].users.insert(key.second);
      }
    }
  }
  return pairs;
}

}  // namespace brute_force
