#pragma once

#include <array>
#include <cstddef>

#include <shoprec/recommender.hpp>

namespace store_test {

inline constexpr std::array methods{shoprec::Method::automatic, shoprec::Method::counts,
                                    shoprec::Method::factors, shoprec::Method::paper};

/// Trains on a simulated shop with feedback. Its first product has the variant "variant".
shoprec::Recommender<> train_shop(shoprec::Method method, bool catalogue, std::size_t threads);

/// The same, trained only once.
const shoprec::Recommender<>& shop(shoprec::Method method = shoprec::Method::automatic,
                                   bool catalogue = true);

/// A model of Method::counts with four items, for tests that try every byte.
const shoprec::Recommender<>& tiny_shop();

}  // namespace store_test
