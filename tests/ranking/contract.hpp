#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <string>

#include "small_shop.hpp"

namespace small_shop {

using List = shoprec::Answer<std::string>;

/// Calls `check(shop)` with the shop as each method trains it.
template <class Check>
void for_each_method(const Check& check) {
  for (const shoprec::Method method : methods) {
    INFO("method ", std::string(name_of(method)));
    check(trained(method));
  }
}

/// Under Method::paper the data decides a list's length.
inline bool fills(const Shop& shop) { return shop.model().method != shoprec::Method::paper; }

inline IdSet without(IdSet ids, const Ids& gone) {
  for (const std::string& id : gone) ids.erase(id);
  return ids;
}

/// The clause of a list's contract that it breaks, or an empty text.
inline std::string breach(const Shop& shop, const List& list, const IdSet& eligible,
                          std::size_t k) {
  const std::size_t most = std::min(k, eligible.size());
  if (list.size() > most || (fills(shop) && list.size() < most))
    return "it has " + std::to_string(list.size()) + " items, not " + std::to_string(most);
  if (set_of(list).size() != list.size()) return "it has an item twice";
  for (std::size_t at = 0; at < list.size(); ++at) {
    if (!eligible.contains(list[at].item)) return "it has " + list[at].item;
    if (!(list[at].score <= list[at == 0 ? 0 : at - 1].score)) return "its scores do not fall";
  }
  return {};
}

inline void check_list(const Shop& shop, const List& list, const IdSet& eligible, std::size_t k) {
  const std::string fault = breach(shop, list, eligible, k);
  CHECK_MESSAGE(fault.empty(), fault);
}

}  // namespace small_shop
