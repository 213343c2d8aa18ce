#pragma once

#include <vector>

#include <shoprec/data/product.hpp>
#include <shoprec/io/csv/products.hpp>

#include "lists.hpp"

namespace cli {

/// A file's products, ready for add_products(), which replaces a known product whole. So each gets
/// from the model what the file is silent on: a file of stock or of prices changes nothing else.
/// Throws if a row names a variant in place of its product.
std::vector<shoprec::Product<>> completed(const shoprec::csv::Products& file,
                                          const Recommender& shop);

}  // namespace cli
