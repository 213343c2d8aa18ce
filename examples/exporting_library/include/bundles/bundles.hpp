#pragma once

#include <string>
#include <vector>

#include <shoprec/recommender.hpp>

namespace bundles {

/// Learns from past orders. The trainer is compiled into the library, not into its users.
shoprec::Recommender<std::string> learn(const std::vector<std::vector<std::string>>& orders);

}  // namespace bundles
