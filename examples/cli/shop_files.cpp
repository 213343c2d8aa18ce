#include "shop_files.hpp"

#include <optional>

#include <shoprec/io/csv.hpp>

#include "console.hpp"
#include "summary.hpp"

namespace cli {
namespace {

namespace csv = shoprec::csv;

std::optional<double> start_time(const ShopFiles& files) {
  if (!files.since) return std::nullopt;
  try {
    return csv::parse_time(*files.since, files.options.date_order);
  } catch (const shoprec::Error& error) {
    throw UsageError(std::string("--since: ") + error.what());
  }
}

bool names_file(const shoprec::Error& error, const std::string& file) {
  const std::string_view cause = error.what();
  const std::string name = csv::printable(file);
  return cause.starts_with(name + ':') || cause.starts_with(name + ", line");
}

}  // namespace

std::vector<std::string> paths_of(const ShopFiles& files) {
  std::vector<std::string> paths = files.events;
  paths.push_back(files.catalogue.path);
  return paths;
}

csv::Products read_products(const CatalogueFile& file) {
  if (file.path.empty()) return {};
  csv::Products products(file.path, file.options);
  note(products.report().lines());
  return products;
}

shoprec::IndexedShop<std::string> read_shop(const ShopFiles& files) {
  const shoprec::LogOptions options{files.kinds, start_time(files)};
  const csv::Products products = read_products(files.catalogue);
  show_progress({"reading the log"});
  csv::Events events(files.events.front(), products, files.options);
  try {
    auto indexed = shoprec::index_shop(events, products, options);
    note(events.report().lines());
    note(summary_lines(indexed.shop.summary, indexed.shop.catalogue));
    return indexed;
  } catch (const shoprec::Error& error) {
    if (names_file(error, events.report().file)) throw;
    // The rows were read well but make no sense, and the choice of columns may be why.
    note(events.report().lines());
    throw shoprec::Error(events.report().file + ": " + error.what());
  }
}

shoprec::IndexedPairs<std::string> read_pairs(const ShopFiles& files) {
  const csv::Products products = read_products(files.catalogue);
  show_progress({"reading the pairs"});
  csv::PairCounts pairs(files.events);
  try {
    auto indexed = shoprec::index_pairs(pairs, products);
    note(summary_lines(indexed.summary, indexed.catalogue));
    return indexed;
  } catch (const shoprec::Error& error) {
    const std::string& file = files.events.front();
    if (files.events.size() > 1 || file == "-" || names_file(error, file)) throw;
    throw shoprec::Error(file + ": " + error.what());
  }
}

}  // namespace cli
