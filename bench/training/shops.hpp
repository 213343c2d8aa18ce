#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <shoprec/recommender.hpp>

/// Simulated shops with 100 events a product. Each is made when a benchmark first asks for it.
namespace shops {

inline constexpr std::int64_t small = 2000;
inline constexpr std::int64_t large = 50'000;
inline constexpr std::int64_t huge = 500'000;

const std::vector<shoprec::Product<>>& products(std::size_t items);

/// Without attributes there is no catalogue.
const shoprec::Recommender<>& trained(std::size_t items, shoprec::Method method,
                                      bool attributes = true);

/// The first three products of 20,000 sessions from the log, or of as many as have three.
const std::vector<std::vector<std::string>>& visits(std::size_t items);

shoprec::Recommender<> added(const shoprec::Recommender<>& shop,
                             const std::vector<shoprec::Product<>>& more);

}  // namespace shops
