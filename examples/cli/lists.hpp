#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <shoprec/recommender.hpp>

#include "commands.hpp"
#include "list_format.hpp"

/// What `related` and `recommend` share.
namespace cli {

using Recommender = shoprec::Recommender<std::string>;
using Buffer = shoprec::Buffer<std::string>;

/// Loads a model, whatever the type of its ids.
Recommender load_model(const std::string& path);

/// The query's model under its filters and rules.
Recommender load_model(const Query& query);

/// Names on standard error the ids that the model does not know, each once.
void note_unknown(const Recommender& shop, const std::vector<std::string>& ids,
                  const std::string& file = {});

/// Reads a table of items, and names those that the model does not know.
std::vector<std::string> read_items(const Recommender& shop, const std::string& file);

/// Lists to print.
struct Lists {
  ListLayout layout{};
  std::size_t count = 0;   ///< How many there are.
  std::size_t length = 0;  ///< The most entries of one.
  std::function<Subject(std::size_t)> subject{};
  /// Called from several threads, each with a buffer of its own.
  std::function<const Answer&(std::size_t, Buffer&)> make{};
};

/// Makes the lists on threads, a few thousand rows at a time, and prints them in order: as JSON
/// Lines if the query says so, else as a table on request or on a terminal, else as CSV.
void print_lists(const Recommender& shop, const Query& query, const Lists& lists);

}  // namespace cli
