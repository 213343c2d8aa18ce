#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/add_products.hpp>
#include <shoprec/io/store.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "files.hpp"
#include "lists.hpp"
#include "option_values.hpp"
#include "shop_files.hpp"
#include "updates.hpp"

namespace cli {
namespace {

/// Whether an id comes back the same from an integer, as 007 would not.
bool is_integer(std::string_view id) {
  const auto is = [&](auto number) { return number && std::to_string(*number) == id; };
  return is(number_in<std::int64_t>(id)) || is(number_in<std::uint64_t>(id));
}

/// A host that trained with integer ids must still be able to load its model.
void keep_to_integers(std::vector<shoprec::Product<>>& products, const Add& command) {
  std::size_t dropped = 0;
  for (shoprec::Product<>& product : products) {
    if (!is_integer(product.item)) {
      throw shoprec::Error(command.catalogue.path + ": the id '" + product.item +
                           "' is not a plain integer, as the ids of " + command.model + " are");
    }
    dropped += std::erase_if(product.aliases, [](const auto& id) { return !is_integer(id); });
  }
  if (dropped > 0) note("  skipped " + counted(dropped, "SKU") + ": the model holds only integers");
}

template <class Integer>
shoprec::IdTable<Integer> as_integers(const shoprec::IdTable<std::string>& ids) {
  std::vector<Integer> numbers;
  for (shoprec::Index at = 0; at < ids.size(); ++at) {
    const auto number = number_in<Integer>(ids[at]);
    if (!number)
      throw shoprec::Error("no integer type holds both negative ids and those over 2^63");
    numbers.push_back(*number);
  }
  return shoprec::IdTable<Integer>(std::move(numbers));
}

template <class Integer>
void save_with(const Recommender& shop, const std::string& path) {
  const auto& [ids, aliases, aliased] = shop.ids();
  shoprec::store::save(
      shoprec::Recommender<Integer>(
          {as_integers<Integer>(ids), as_integers<Integer>(aliases), aliased}, shop.model()),
      path);
}

bool has_negative(const shoprec::IdTable<std::string>& ids) {
  return std::ranges::count(ids.list().rows.values, '-') > 0;
}

}  // namespace

void run(const Add& command) {
  check_files({command.catalogue.path}, command.output);
  const Recommender old = load_model(command.model);
  const bool integers = shoprec::store::stores_integer_ids(command.model);
  std::vector<shoprec::Product<>> products = completed(read_products(command.catalogue), old);
  if (integers) keep_to_integers(products, command);

  const Recommender shop = shoprec::add_products(old, products);
  if (!integers) {
    shoprec::store::save(shop, command.output);
  } else if (has_negative(shop.ids().ids) || has_negative(shop.ids().aliases)) {
    save_with<std::int64_t>(shop, command.output);
  } else {
    save_with<std::uint64_t>(shop, command.output);
  }
  const std::size_t added = shop.ids().size() - old.ids().size();
  note("Wrote " + command.output + ": " + counted(added, "product") + " added, " +
       std::to_string(products.size() - added) + " updated");
}

}  // namespace cli
