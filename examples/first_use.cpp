#include <iostream>
#include <shoprec/shoprec.hpp>

struct OrderLine {  // Your own type.
  std::string session, item;
};

int main() {
  const std::vector<OrderLine> lines{{"1", "MUG-01"}, {"1", "TEA-07"}, {"2", "MUG-01"},
                                     {"2", "TEA-07"}, {"2", "JAM-02"}, {"3", "CUP-03"}};
  const auto shop = shoprec::fit(lines);
  for (const auto& r : shop.related("MUG-01", {.count = 2})) std::cout << r.item << '\n';
  for (const auto& r : shop.recommend({"TEA-07", "JAM-02"})) std::cout << r.item << '\n';
}
