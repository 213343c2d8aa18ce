#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/io/csv/options.hpp>
#include <shoprec/ranking/basis.hpp>
#include <shoprec/ranking/selection.hpp>

/// The tool's commands, each with its arguments as plain data. command_line.cpp fills them in.
namespace cli {

/// A bad command line, which exits 2. Any other error exits 1.
class UsageError : public shoprec::Error {
 public:
  using Error::Error;
};

/// What every command takes.
struct Common {
  std::size_t threads = 0;  ///< 0 is one for each core.
};

/// A catalogue, and how to read it.
struct CatalogueFile {
  std::string path{};  ///< Empty if there is none.
  shoprec::csv::ProductOptions options{};
};

/// What `train` and `evaluate` learn from.
struct ShopFiles {
  std::vector<std::string> events{};  ///< One log, or any number of tables of pairs.
  shoprec::csv::EventOptions options{};
  CatalogueFile catalogue{};
  std::vector<std::string> kinds{};
  std::optional<std::string> since{};
};

struct Train : Common {
  ShopFiles shop{};
  std::string output{};
  shoprec::Method method = shoprec::Method::automatic;
  std::uint64_t seed = 0;
  bool pairs = false;
};

struct Add : Common {
  std::string model{};
  CatalogueFile catalogue{};
  std::string output{};
};

/// What `related` and `recommend` share.
struct Query : Common {
  std::string model{};
  std::vector<std::string> items{};
  std::optional<std::size_t> count{};
  bool significant = false;
  bool reasons = false;
  bool json = false;
  bool table = false;
  std::string only{};
  std::string exclude{};
  std::string rules{};
  std::vector<shoprec::AttributeFilter> where{};
  std::vector<shoprec::AttributeCap> caps{};
};

struct Related : Query {
  bool all = false;
};

struct Recommend : Query {
  std::string sessions{};
  shoprec::csv::EventOptions options{};
  std::string rank{};
  bool include_seen = false;
};

struct Inspect : Common {
  std::string model{};
  std::vector<std::string> items{};
  bool json = false;
};

struct Evaluate : Common {
  ShopFiles shop{};
  bool halves = false;
  std::uint64_t seed = 0;
  bool json = false;
};

struct Report : Common {
  std::string model{};
  std::string output{};
};

/// What is not given is as in shoprec::SimulationOptions.
struct Simulate : Common {
  std::string folder{};
  std::optional<std::size_t> events{};
  std::optional<std::size_t> products{};
  std::optional<std::uint64_t> seed{};
  bool no_categories = false;
  bool no_feedback = false;
};

void run(const Train& command);
void run(const Add& command);
void run(const Related& command);
void run(const Recommend& command);
void run(const Inspect& command);
void run(const Evaluate& command);
void run(const Report& command);
void run(const Simulate& command);

/// Runs the command that the words name, or prints the help or the version.
void run_command_line(std::vector<std::string> words);

}  // namespace cli
