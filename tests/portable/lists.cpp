// Reads the model beside this program, and writes the lanes in use and then a list for each item
// and the one before it, as lines of two seen items, an entry and its score.
#include <fstream>
#include <string>

#include <shoprec/io/store.hpp>

int main(int /*argc*/, char** argv) {
  const std::string program = argv[0];
  const auto shop = shoprec::store::load<std::string>(program + ".model");
  std::ofstream out(program + ".txt");
  out.precision(9);
  std::size_t lanes = 0;
  shoprec::detail::with_widest_pack([&]<class P>() SHOPREC_KERNEL { lanes = P::lanes; });
  out << lanes << '\n';
  for (shoprec::Index item = 1; item < shop.ids().size(); ++item) {
    const std::array seen{shop.ids()[item - 1], shop.ids()[item]};
    for (const auto& entry : shop.recommend(seen))
      out << seen[0] << ' ' << seen[1] << ' ' << entry.item << ' ' << entry.score << '\n';
  }
}
