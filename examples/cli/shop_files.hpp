#pragma once

#include <string>
#include <vector>

#include <shoprec/data/index_shop.hpp>
#include <shoprec/io/csv/products.hpp>
#include <shoprec/repeat_buying/index_pairs.hpp>

#include "commands.hpp"

/// Reads what a model learns from, and says on standard error what it used and skipped.
namespace cli {

/// The paths of all the files.
std::vector<std::string> paths_of(const ShopFiles& files);

/// A catalogue alone; empty if there is no path.
shoprec::csv::Products read_products(const CatalogueFile& file);
/// A log, and its catalogue if there is one.
shoprec::IndexedShop<std::string> read_shop(const ShopFiles& files);
/// Tables of pair counts, and their catalogue if there is one.
shoprec::IndexedPairs<std::string> read_pairs(const ShopFiles& files);

}  // namespace cli
