#pragma once

#include <array>
#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include <shoprec/recommender.hpp>
#include <shoprec/training/fit_options.hpp>

/// A made-up shop that has one of everything, and whose truth the tests know.
namespace small_shop {

using Shop = shoprec::Recommender<>;
using Ids = std::vector<std::string>;
using IdSet = std::set<std::string>;
using Events = std::vector<shoprec::Event<>>;
using Products = std::vector<shoprec::Product<>>;

inline constexpr std::array methods{shoprec::Method::automatic, shoprec::Method::counts,
                                    shoprec::Method::factors, shoprec::Method::paper};

/// Products are numbered from 0. A visitor keeps to one department, and n goes with n ^ 1.
inline constexpr int size = 120;
inline constexpr int first_unsold = 116;  ///< From here on, no event names them.
inline constexpr int unavailable = 3;
inline constexpr int withdrawn = 23;
inline constexpr const char* marked_page = "a-page-by-the-catalogue";
inline constexpr const char* logged_page = "a-page-by-the-log";

/// Too long for a std::string to hold in place.
std::string id(int number);
int number_of(const std::string& id);
inline int department(int number) { return number / 20; }
inline int brand(int number) { return number % 7; }
inline double price(int number) { return 10 + number * 37 % 101; }

shoprec::Product<> product(int number);
const Products& products();
const Events& events();
/// The ids that may be recommended.
const IdSet& offered();
/// The sessions that hold both, by brute force.
unsigned baskets_with(const std::string& a, const std::string& b);

Shop trained(const Events& log, const Products& catalogue, const shoprec::FitOptions& options);
/// On events() and products(), once.
const Shop& trained(shoprec::Method method);
Shop added(const Shop& shop, const Products& more);
/// The model's file.
std::string bytes_of(const Shop& shop);

Ids ids_of(const shoprec::Answer<std::string>& answer);
IdSet set_of(const shoprec::Answer<std::string>& answer);

}  // namespace small_shop
