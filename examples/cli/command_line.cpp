#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <CLI/CLI.hpp>

#include <shoprec/core/execution.hpp>
#include <shoprec/core/index.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "help.hpp"
#include "option_values.hpp"

namespace cli {
namespace {

using Words = std::vector<std::string>;

/// Adds the kinds of option that the tool has to one command, under one heading of its help.
class Options {
 public:
  explicit Options(CLI::App* command, std::string group = "Options")
      : command_(command), group_(std::move(group)) {}

  [[nodiscard]] Options under(std::string group) const {
    return Options(command_, std::move(group));
  }

  CLI::Option* flag(const char* name, bool& target, const char* help) const {
    return command_->add_flag(name, target, help)->group(group_);
  }

  /// An empty value is refused: `--only "$UNSET"` must not mean that everything is allowed.
  CLI::Option* value(const char* name, const char* type, const char* help,
                     const std::function<void(const std::string&)>& take) const {
    const auto take_all = [name, take](const Words& values) {
      for (const std::string& value : values) {
        if (value.empty()) throw UsageError(std::string(name) + " must not be empty");
        take(value);
      }
      return true;
    };
    return command_->add_option(name, CLI::callback_t(take_all), help)
        ->type_name(type)
        ->group(group_);
  }

  CLI::Option* text(const char* name, const char* type, std::string& target,
                    const char* help) const {
    return value(name, type, help, [&target](const std::string& text) { target = text; });
  }

  CLI::Option* repeated(const char* name, const char* type, Words& target, const char* help) const {
    return value(name, type, help, [&target](const std::string& text) { target.push_back(text); })
        ->take_all();
  }

  CLI::Option* positionals(const char* name, Words& target, const char* help) const {
    return command_->add_option(name, target, help)->type_name("");
  }

  template <class Target>
  void number(const char* name, Target& target, const char* help, std::uint64_t least = 0,
              std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const {
    value(name, "N", help, [=, &target](const std::string& text) {
      target = whole_number(name, text, least, most);
    });
  }

  /// The choices stand for the values from `first` on.
  template <class Target>
  void one_of(const char* name, const std::vector<std::string_view>& choices, Target& target,
              const char* help, std::size_t first = 0) const {
    value(name, "WORD", help, [=, &target](const std::string& text) {
      target = static_cast<Target>(first + choice(name, text, choices));
    });
  }

 private:
  CLI::App* command_;
  std::string group_;
};

void add_decimal_mark(const Options& options, shoprec::csv::DecimalMark& mark) {
  options.one_of("--decimal-mark", {"point", "comma"}, mark,
                 "point or comma, where 1,234 can be read in two ways", 1);
}

void add_log_columns(const Options& options, shoprec::csv::EventOptions& log) {
  const Options in = options.under("The log's columns (found by name; 'none' says there is none)");
  in.text("--session-column", "NAME", log.session_column, "The basket: a session or an order");
  in.text("--user-column", "NAME", log.user_column, "The visitor");
  in.text("--item-column", "NAME", log.item_column, "The item's id, SKU or title");
  in.text("--time-column", "NAME", log.time_column, "A date or an epoch time");
  in.text("--kind-column", "NAME", log.kind_column, "What happened, such as view or purchase");
  in.text("--quantity-column", "NAME", log.quantity_column, "A negative quantity is a return");
  in.text("--status-column", "NAME", log.status_column, "Says cancelled or refunded of an order");
  in.text("--value-column", "NAME", log.value_column, "The amount of feedback that a kind names");
  in.repeated("--feedback-column", "NAME", log.feedback_columns, "More feedback; may be repeated");
  in.one_of("--date-order", {"day-first", "month-first"}, log.date_order,
            "day-first or month-first, for 01/02/2024", 1);
  add_decimal_mark(in, log.decimal_mark);
  in.flag("--baskets", log.baskets, "The file has a basket a line, and no header");
}

CLI::Option* add_catalogue(const Options& options, CatalogueFile& file) {
  CLI::Option* items = options.text("--items", "FILE", file.path, "The catalogue");
  const Options in = options.under("The catalogue's columns");
  shoprec::csv::ProductOptions& columns = file.options;
  for (CLI::Option* column : {
           in.text("--id-column", "NAME", columns.id_column, "The id to recommend a product by"),
           in.text("--sku-column", "NAME", columns.sku_column, "Another id, or a variant's"),
           in.text("--parent-column", "NAME", columns.parent_column, "A variant's product"),
           in.text("--title-column", "NAME", columns.title_column, "The product's name"),
           in.text("--available-column", "NAME", columns.available_column, "Yes or no"),
           in.repeated("--attribute-column", "NAME", columns.attribute_columns,
                       "An attribute, whatever it looks like; may be repeated"),
           in.repeated("--ignore-column", "NAME", columns.ignore_columns,
                       "Not an attribute; may be repeated"),
       }) {
    column->needs(items);
  }
  return items;
}

/// Returns the options that choose among events.
std::vector<CLI::Option*> add_shop(const Options& options, ShopFiles& shop) {
  add_log_columns(options, shop.options);
  add_catalogue(options, shop.catalogue);
  return {options.repeated("--kinds", "KIND,...", shop.kinds, "Only events of these kinds")
              ->delimiter(','),
          options.value("--since", "DATE", "Only events from this date or epoch time on",
                        [&shop](const std::string& text) { shop.since = text; })};
}

void add_model(const Options& options, std::string& model) {
  options.text("MODEL", "", model, "A file that train wrote")->required();
}

void add_query(const Options& options, Query& query, const char* items) {
  add_model(options, query.model);
  options.positionals("ITEM", query.items, items);
  options.number("-k", query.count, "The length of a list (default 10)");
  options.flag("--significant", query.significant, "Only pairs that popularity does not explain");
  options.flag("--reasons", query.reasons, "Say why each item is there");
  options.flag("--json", query.json, "Print JSON Lines");
  options.flag("--table", query.table, "Print an aligned table with titles, even to a pipe");
  const Options filters = options.under("Filters, which apply before a list is cut");
  filters.text("--only", "FILE", query.only, "Only the items in this table's item column");
  filters.text("--exclude", "FILE", query.exclude, "None of the items in this table");
  filters.text("--rules", "FILE", query.rules, "A table item,related,rule: pin or block");
  filters
      .value("--where", "TEST", "colour=red or 'price<=20'; may be repeated",
             [&query](const std::string& text) { add_condition(text, query.where); })
      ->take_all();
  filters
      .value("--at-most", "NAME=N", "At most N items for one value of an attribute",
             [&query](const std::string& text) { query.caps.push_back(attribute_cap(text)); })
      ->take_all();
}

void describe(const Options& options, Train& train) {
  options.positionals("EVENTS", train.shop.events, "An order or click log; - is standard input")
      ->required();
  options.text("-o,--output", "MODEL", train.output, "The model file to write")->required();
  options.one_of("--method", {"auto", "counts", "factors", "paper"}, train.method,
                 "auto (default), counts, factors or paper");
  options.number("--seed", train.seed, "One seed gives one model (default 0)");
  CLI::Option* pairs =
      options.flag("--pairs", train.pairs, "EVENTS are tables of item,related,count");
  for (CLI::Option* option : add_shop(options, train.shop)) option->excludes(pairs);
}

void describe(const Options& options, Add& add) {
  add_model(options, add.model);
  options.text("-o,--output", "MODEL", add.output, "The model file to write; may be the same")
      ->required();
  add_catalogue(options, add.catalogue)->required();
  add_decimal_mark(options, add.catalogue.options.decimal_mark);
}

void describe(const Options& options, Related& related) {
  add_query(options, related, "Ids or SKUs; each gets a list");
  options.flag("--all", related.all, "A list for every item but category pages");
}

void describe(const Options& options, Recommend& recommend) {
  add_query(options, recommend, "What one visitor has seen, oldest first");
  options.text("--sessions", "EVENTS", recommend.sessions, "A log; each session gets a list");
  options.flag("--include-seen", recommend.include_seen, "A visit's own items may be listed");
  options.text("--rank", "FILE", recommend.rank, "Put this table's items in order, seen or not");
  add_log_columns(options, recommend.options);
}

void describe(const Options& options, Inspect& inspect) {
  add_model(options, inspect.model);
  options.positionals("ITEM", inspect.items, "Work through this item's fit");
  options.flag("--json", inspect.json, "Print JSON Lines");
}

void describe(const Options& options, Evaluate& evaluate) {
  options
      .value("EVENTS", "", "An order or click log; - is standard input",
             [&evaluate](const std::string& path) { evaluate.shop.events = {path}; })
      ->required();
  options.one_of("--protocol", {"strangers", "halves"}, evaluate.halves,
                 "strangers (default) or halves, the paper's experiment");
  options.number("--seed", evaluate.seed, "One seed gives one result (default 0)");
  options.flag("--json", evaluate.json, "Print JSON Lines, one for each method");
  add_shop(options, evaluate.shop);
}

void describe(const Options& options, Report& report) {
  add_model(options, report.model);
  options.text("-o,--output", "PAGE", report.output, "The HTML file to write")->required();
}

void describe(const Options& options, Simulate& simulate) {
  options.text("-o,--output", "FOLDER", simulate.folder, "Where events.csv and items.csv go")
      ->required();
  options.number("--events", simulate.events, "Rows of the log (default 120000)", 1,
                 shoprec::max_entries);
  options.number("--products", simulate.products, "Products (default 2000)", 1);
  options.number("--seed", simulate.seed, "One seed gives one shop (default 1)");
  options.flag("--no-categories", simulate.no_categories, "Leave out the category pages");
  options.flag("--no-feedback", simulate.no_feedback, "Leave out the feedback");
}

/// `ids` are the words after `--`, which CLI11 would not give to an optional positional.
template <class Command>
void add_command(CLI::App& app, const Words& ids, const char* name, const char* purpose,
                 const char* examples) {
  const auto command = std::make_shared<Command>();
  CLI::App* parser = app.add_subcommand(name, purpose)->footer(examples)->group("Commands");
  const Options options(parser);
  describe(options, *command);
  options.number("--threads", command->threads, "Threads to use (default 0: one for each core)", 0,
                 shoprec::max_threads);
  parser->callback([command, &ids] {
    if constexpr (requires { command->items; }) {
      command->items.insert(command->items.end(), ids.begin(), ids.end());
    } else if (!ids.empty()) {
      throw UsageError("only items may follow '--'");
    }
    if constexpr (requires { command->shop; })
      command->shop.catalogue.options.decimal_mark = command->shop.options.decimal_mark;
    run(*command);
  });
}

}  // namespace

void run_command_line(Words words) {
  const auto dashes = std::ranges::find(words, "--");
  const Words ids(dashes == words.end() ? dashes : dashes + 1, words.end());
  words.erase(dashes, words.end());

  CLI::App app("Recommendations for a small shop, from the log it already has.", "shoprec");
  app.footer(examples::tool);
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "shoprec " SHOPREC_VERSION);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->column_width(32);
  add_command<Train>(app, ids, "train", "Learn a model from a log", examples::train);
  add_command<Add>(app, ids, "add", "Add or update products without retraining", examples::add);
  add_command<Related>(app, ids, "related", "List what goes with a product", examples::related);
  add_command<Recommend>(app, ids, "recommend", "List what to show a visitor next",
                         examples::recommend);
  add_command<Inspect>(app, ids, "inspect", "Show what a model holds", examples::inspect);
  add_command<Evaluate>(app, ids, "evaluate", "Compare the methods on a log", examples::evaluate);
  add_command<Report>(app, ids, "report", "Write a model's lists as a web page", examples::report);
  add_command<Simulate>(app, ids, "simulate", "Write the files of a made-up shop",
                        examples::simulate);
  try {
    std::ranges::reverse(words);  // As CLI11 takes them.
    app.parse(std::move(words));
    if (app.get_subcommands().empty()) throw UsageError("name a command, such as train or related");
  } catch (const CLI::CallForHelp&) {
    print(app.help());
  } catch (const CLI::CallForVersion& version) {
    print(std::string(version.what()) + '\n');
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
}

}  // namespace cli
