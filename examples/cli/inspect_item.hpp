#pragma once

#include <string>

#include "lists.hpp"

namespace cli {

/// Prints the worked example of an item that the model knows: its partners by count, the fitted
/// series, the chi-square test and each rule's cut.
void inspect_item(const Recommender& shop, const std::string& id, bool as_json);

}  // namespace cli
