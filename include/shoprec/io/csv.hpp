#pragma once

/// \file
/// Reads the files that shops have, and writes CSV. Needs the target `shoprec::csv`.
///
///     const auto products = shoprec::csv::Products("products_export.csv");
///     auto orders = shoprec::csv::Events("orders_export.csv", products);
///     const auto shop = shoprec::fit(orders, products);

#include <shoprec/io/csv/events.hpp>
#include <shoprec/io/csv/input.hpp>
#include <shoprec/io/csv/lists.hpp>
#include <shoprec/io/csv/options.hpp>
#include <shoprec/io/csv/output.hpp>
#include <shoprec/io/csv/products.hpp>
#include <shoprec/io/csv/report.hpp>
#include <shoprec/io/csv/times.hpp>
