#include <iostream>

#include <bundles/bundles.hpp>

int main() {
  const auto shop = bundles::learn(
      {{"tent", "pegs"}, {"pegs", "tent"}, {"tent", "pegs"}, {"stove", "gas"}, {"gas", "stove"}});
  const auto partners = shop.related("tent", {.count = 1});
  for (const auto& partner : partners) std::cout << "tent + " << partner.item << '\n';
  return partners.size() == 1 && partners[0].item == "pegs" ? 0 : 1;
}
