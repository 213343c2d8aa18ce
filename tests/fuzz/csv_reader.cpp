// Gives the same bytes to every CSV reader. Each may refuse them with an Error, and nothing else.
// Text after a form feed is the catalogue.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>
#include <string_view>

#include <shoprec/data/index_shop.hpp>
#include <shoprec/io/csv.hpp>

namespace {

namespace csv = shoprec::csv;

void expect(bool condition) {
  if (!condition) std::abort();
}

void expect_printable(std::string_view text) { expect(csv::printable(text) == text); }

template <class Read>
void attempt(std::string_view file, const Read& read) {
  std::istringstream stream{std::string(file)};
  try {
    read(stream);
  } catch (const shoprec::Error& error) {
    expect_printable(error.what());
  }
}

void check_events(csv::Events events) {
  for (const csv::Event& event : events) {
    expect(!event.item.empty() && event.item.size() <= shoprec::max_id_bytes);
    expect(!event.session.empty() || !event.user.empty());
    expect(std::isfinite(event.time.value_or(0)));
  }
  for (const std::string& line : events.report().lines()) expect_printable(line);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view all(reinterpret_cast<const char*>(data), size);
  const std::string_view log = all.substr(0, all.find('\f'));
  csv::Products products;
  attempt(all.substr(std::min(log.size() + 1, size)),
          [&](std::istream& in) { products = csv::Products(in); });
  attempt(log, [&](std::istream& in) { check_events(csv::Events(in, products)); });
  switch (size % 5) {
    case 0:
      attempt(log,
              [&](std::istream& in) { shoprec::index_shop(csv::Events(in, products), products); });
      break;
    case 1:
      attempt(log, [](std::istream& in) { check_events(csv::Events(in, {.baskets = true})); });
      break;
    case 2:
      attempt(log, [](std::istream& in) { csv::read_items(in); });
      break;
    case 3:
      attempt(log, [](std::istream& in) { csv::read_rules(in); });
      break;
    default:
      attempt(log, [](std::istream& in) {
        for (const csv::PairCount& pair : csv::PairCounts(in)) expect(pair.count >= 0);
      });
  }
  return 0;
}
