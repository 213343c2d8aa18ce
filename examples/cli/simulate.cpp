#include <array>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <ostream>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <shoprec/evaluation/simulator.hpp>
#include <shoprec/io/csv/output.hpp>
#include <shoprec/io/store/replace_file.hpp>

#include "commands.hpp"
#include "console.hpp"

namespace cli {
namespace {

namespace csv = shoprec::csv;
namespace fs = std::filesystem;

constexpr std::string_view events_header = "session,user,item,time,kind";
constexpr std::string_view session_prefix = "sim-";
constexpr std::array<std::string_view, 9> attributes{"type",  "country",   "destination",
                                                     "board", "transport", "facilities",
                                                     "stars", "nights",    "price"};

std::string items_header() {
  std::string header = "item,title,is_category";
  for (const std::string_view name : attributes) (header += ',') += name;
  return header;
}

/// A real shop's files may well be called events.csv and items.csv too.
void check_simulated(const fs::path& path, std::string_view header, std::string_view first_cell) {
  if (!fs::exists(path)) return;
  std::string start(256, '\0');
  std::ifstream(path).read(start.data(), static_cast<std::streamsize>(start.size()));
  if (start.starts_with(header) && start.substr(start.find('\n') + 1).starts_with(first_cell))
    return;
  throw UsageError(path.string() + " was not written by simulate; give -o another folder");
}

void append_value(std::string& row, const shoprec::AttributeValue& value) {
  if (const auto* number = std::get_if<double>(&value)) return csv::append_cell(row, *number);
  if (const auto* text = std::get_if<std::string>(&value)) return csv::append_cell(row, *text);
  std::string list;
  for (const std::string& part : std::get<std::vector<std::string>>(value))
    list.append(list.empty() ? "" : "|").append(part);
  csv::append_cell(row, list);
}

void write_items(const shoprec::SimulatedShop& shop, std::ostream& out) {
  out << items_header() << '\n';
  for (const shoprec::Product<>& product : shop.products()) {
    std::string row;
    csv::append_row(row, product.item, product.title, product.is_category ? "true" : "false");
    row.pop_back();
    for (const std::string_view name : attributes) {
      row += ',';
      for (const shoprec::Attribute& attribute : product.attributes) {
        if (attribute.name == name) append_value(row, attribute.value);
      }
    }
    out << row << '\n';
  }
}

void write_events(const shoprec::SimulatedShop& shop, bool feedback, std::ostream& out) {
  const std::size_t columns = feedback ? shoprec::simulated_feedback_names.size() : 0;
  std::string row(events_header);
  for (std::size_t column = 0; column < columns; ++column)
    (row += ',') += shoprec::simulated_feedback_names[column];
  out << row << '\n';
  for (const shoprec::SimulatedEvent& event : shop.events()) {
    row = session_prefix;
    csv::append_row(row, event.session, event.user, event.item, event.time, name_of(event.kind));
    row.pop_back();
    for (const auto& [name, value] : event.feedback) csv::append_cell(row += ',', value);
    out << (row.append(columns - event.feedback.count, ',') += '\n');
  }
}

}  // namespace

void run(const Simulate& command) {
  shoprec::SimulationOptions options{.categories = !command.no_categories,
                                     .feedback = !command.no_feedback};
  options.events = command.events.value_or(options.events);
  options.items = command.products.value_or(options.items);
  options.seed = command.seed.value_or(options.seed);
  if (options.items > shoprec::max_simulated_items)
    throw UsageError("--products takes at most " + std::to_string(shoprec::max_simulated_items));
  const fs::path events = fs::path(command.folder) / "events.csv";
  const fs::path items = fs::path(command.folder) / "items.csv";
  check_simulated(events, events_header, session_prefix);
  check_simulated(items, items_header() + '\n', "");
  std::error_code cause;
  fs::create_directories(command.folder, cause);
  if (cause) throw std::system_error(cause, "cannot make the folder " + command.folder);

  const shoprec::SimulatedShop shop(options);
  shoprec::store::replace_file(items, [&](std::ostream& out) { write_items(shop, out); });
  shoprec::store::replace_file(
      events, [&](std::ostream& out) { write_events(shop, options.feedback, out); });
  note("Wrote a simulated shop: " + counted(options.events, "event") + " in " + events.string() +
       ", and " + counted(options.items, "product") + " in " + items.string());
}

}  // namespace cli
