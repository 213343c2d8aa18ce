#pragma once

#include <cstddef>
#include <memory>
#include <sstream>
#include <string>
#include <type_traits>
#include <utility>

#include <shoprec/io/store.hpp>

namespace store_test {

/// A copy of a model to spoil, and to write with a valid checksum as save() would not.
struct Draft {
  shoprec::ItemIds<std::string> ids;
  shoprec::Model model;
  std::shared_ptr<shoprec::PairTables> pairs;

  explicit Draft(const shoprec::Recommender<>& shop)
      : ids(shop.ids()),
        model(shop.model()),
        pairs(std::make_shared<shoprec::PairTables>(*model.pairs)) {
    model.pairs = pairs;
  }

  [[nodiscard]] std::string bytes() const {
    std::ostringstream out;
    shoprec::store::detail::write_model(ids, false, model, out);
    return std::move(out).str();
  }

  /// Calls `change` on one of all the vectors that a file holds. Returns whether there are so many.
  template <class Change>
  bool change_list(std::size_t number, const Change& change) {
    std::size_t met = 0;
    const auto count = [&](auto& list) {
      if (met++ == number) change(list);
    };
    shoprec::store::detail::sections(ids, model, [&](const char*, const auto&... values) {
      (for_each_list(values, count), ...);
    });
    return number < met;
  }

 private:
  template <class T, class Take>
  static void for_each_list(const T& value, const Take& take) {
    namespace stored = shoprec::store::detail;
    if constexpr (std::is_same_v<T, std::string>) {
      return;
    } else if constexpr (stored::List<T>) {
      take(const_cast<T&>(value));
      for (const auto& element : value) for_each_list(element, take);
    } else if constexpr (!stored::Record<T>) {
      stored::for_each_part(value, [&](const auto& part) { for_each_list(part, take); });
    }
  }
};

}  // namespace store_test
