#include "small_shop.hpp"

#include <map>
#include <sstream>

#include <shoprec/io/store.hpp>
#include <shoprec/shoprec.hpp>

namespace small_shop {

using namespace shoprec;

std::string id(int number) { return "product-number-" + std::to_string(100'000 + number); }
int number_of(const std::string& id) { return std::stoi(id.substr(id.rfind('-') + 1)) - 100'000; }

Product<> product(int number) {
  return {.item = id(number),
          .attributes = {{"Department", "D" + std::to_string(department(number))},
                         {"brand", "B" + std::to_string(brand(number))},
                         {"price", price(number)}},
          .available = number != unavailable,
          .aliases = {"variant-" + std::to_string(number)}};
}

const Products& products() {
  static const Products made = [] {
    Products all{{.item = marked_page, .title = "Offers", .is_category = true},
                 {.item = logged_page}};
    for (int number = 0; number < size; ++number) {
      if (number != withdrawn) all.push_back(product(number));
    }
    return all;
  }();
  return made;
}

const Events& events() {
  static const Events made = [] {
    Events log;
    Random random(5);
    const auto below = [&](std::size_t bound) { return static_cast<int>(random.below(bound)); };
    for (int session = 0; session < 900; ++session) {
      const auto add = [&](const std::string& item, const char* kind) {
        log.push_back({std::to_string(session), item, static_cast<double>(log.size()), kind});
      };
      if (session % 9 == 0) add(logged_page, "category");
      if (session % 9 == 1) add(marked_page, "view");
      const int first = 20 * below(6);
      for (int left = below(3); left >= 0; --left) {
        const int number = below(4) == 0 ? below(size) : first + std::min(below(20), below(20));
        if (number >= first_unsold) continue;
        const int scroll = below(100);
        add(id(number), "view");
        log.back().feedback = {{"scroll", scroll}};
        if (scroll > 85) add(id(number), "purchase");
        if (below(5) < 3) add(id(number ^ 1), "view");
      }
    }
    return log;
  }();
  return made;
}

const IdSet& offered() {
  static const IdSet made = [] {
    IdSet all;
    for (int number = 0; number < size; ++number) {
      if (number != withdrawn && number != unavailable) all.insert(id(number));
    }
    return all;
  }();
  return made;
}

unsigned baskets_with(const std::string& a, const std::string& b) {
  static const auto sessions = [] {
    std::map<std::string, IdSet> of_item;
    for (const Event<>& event : events()) of_item[event.item].insert(event.session);
    return of_item;
  }();
  if (!sessions.contains(a) || !sessions.contains(b)) return 0;
  unsigned count = 0;
  for (const std::string& session : sessions.at(a)) count += sessions.at(b).count(session);
  return count;
}

Shop trained(const Events& log, const Products& catalogue, const FitOptions& options) {
  return fit(log, catalogue, options);
}

const Shop& trained(Method method) {
  static std::map<Method, Shop> made;
  if (!made.contains(method))
    made.emplace(method, trained(events(), products(), {.method = method}));
  return made.at(method);
}

Shop added(const Shop& shop, const Products& more) { return add_products(shop, more); }

std::string bytes_of(const Shop& shop) {
  std::ostringstream file;
  store::save(shop, file);
  return file.str();
}

Ids ids_of(const Answer<std::string>& answer) {
  Ids ids;
  for (const auto& entry : answer) ids.push_back(entry.item);
  return ids;
}

IdSet set_of(const Answer<std::string>& answer) {
  const Ids ids = ids_of(answer);
  return {ids.begin(), ids.end()};
}

}  // namespace small_shop
