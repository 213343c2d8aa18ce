#include <cstdlib>
#include <fstream>

#include "ranking/contract.hpp"

using namespace small_shop;

TEST_CASE("portable code gives the same lists within rounding") {
  for_each_method([](const Shop& shop) {
    std::ofstream(PORTABLE_LISTS ".model", std::ios::binary) << bytes_of(shop);
    REQUIRE(std::system("'" PORTABLE_LISTS "'") == 0);
    std::ifstream lists(PORTABLE_LISTS ".txt");
    int lanes = 0;
    lists >> lanes;
    CHECK(lanes == 4);
    for (shoprec::Index at = 1; at < shop.ids().size(); ++at) {
      for (const auto& entry : shop.recommend(std::array{shop.ids()[at - 1], shop.ids()[at]})) {
        Ids seen(2);
        std::string item;
        float score = 0;
        lists >> seen[0] >> seen[1] >> item >> score;
        REQUIRE(seen[1] == shop.ids()[at]);
        const auto near = doctest::Approx(entry.score).epsilon(1e-4);
        CHECK(score == near);
        // Two items may change places only where they tie.
        if (item != entry.item) CHECK(shop.rank(seen, {item})[0].score == near);
      }
    }
    CHECK((lists >> std::ws).eof());
  });
}
