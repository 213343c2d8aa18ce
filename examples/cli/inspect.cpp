#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include <shoprec/io/csv/output.hpp>
#include <shoprec/repeat_buying/inspect_fits.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "inspect_item.hpp"
#include "json.hpp"
#include "lists.hpp"
#include "summary.hpp"
#include "table.hpp"

namespace cli {
namespace {

using shoprec::FitTable;
using shoprec::Model;
using shoprec::Standing;

struct FitLine {
  const char* key;
  const char* words;
  std::size_t FitTable::* items;
};

constexpr std::array fit_lines{
    FitLine{"no_partners", "no partners", &FitTable::no_partners},
    FitLine{"no_q", "no q (too few partners, or a mean of 1)", &FitTable::no_q},
    FitLine{"no_test", "no test (too few classes)", &FitTable::no_test},
    FitLine{"not_rejected_05", "not rejected at 0.05", &FitTable::not_rejected_05},
    FitLine{"not_rejected_01", "not rejected at 0.01, but at 0.05", &FitTable::not_rejected_01},
    FitLine{"rejected", "rejected at 0.01", &FitTable::rejected},
    FitLine{"items", "all", &FitTable::items},
};

std::vector<std::string> attributes_of(const Model& model) {
  std::vector<std::string> names;
  names.reserve(model.catalogue.attributes.size());
  for (shoprec::Index at = 0; at < model.catalogue.attributes.size(); ++at)
    names.emplace_back(model.catalogue.attributes[at]);
  return names;
}

std::vector<std::string> feedback_of(const Model& model) {
  std::vector<std::string> names;
  names.reserve(model.ratings.feedback.size());
  for (const shoprec::FeedbackScale& scale : model.ratings.feedback) names.push_back(scale.name);
  return names;
}

Json quality_json(const shoprec::HeldOutQuality& quality) {
  const auto figure = [&](double value) { return quality.visits > 0 ? Json(value) : Json(); };
  Json signals = Json::object();
  for (const auto& [name, share] : quality.signals) signals[name] = share;
  return {{"learned", quality.learned},
          {"visits", quality.visits},
          {"ndcg", figure(quality.ndcg)},
          {"bestseller_ndcg", figure(quality.bestseller_ndcg)},
          {"hit_rate", figure(quality.hit_rate)},
          {"bestseller_hit_rate", figure(quality.bestseller_hit_rate)},
          {"signals", signals}};
}

Json model_json(const Model& model, const FitTable& fits) {
  const shoprec::LogSummary& log = model.summary;
  Json json{{"method", name_of(model.method)},
            {"items", model.item_count()},
            {"offered", count_of(model.catalogue, Standing::offered)},
            {"unavailable", count_of(model.catalogue, Standing::unavailable)},
            {"withdrawn", count_of(model.catalogue, Standing::withdrawn)},
            {"category_pages", count_of(model.catalogue, Standing::category)},
            {"significant_pairs", model.pairs->repeat_buying.significant.values.size()},
            {"attributes", attributes_of(model)},
            {"feedback", feedback_of(model)},
            {"log",
             {{"events", log.events},
              {"no_interest", log.no_interest},
              {"other_kinds", log.other_kinds},
              {"too_old", log.too_old},
              {"crawlers", log.crawlers},
              {"baskets", log.baskets},
              {"visitors", log.visitors},
              {"items", log.items},
              {"listed", log.listed},
              {"ordered", model.ordered}}},
            {"quality",
             model.method == shoprec::Method::automatic ? quality_json(model.quality) : Json()}};
  for (const FitLine& line : fit_lines) json["fits"][line.key] = fits.*line.items;
  return json;
}

void print_model(const Model& model, const FitTable& fits) {
  const auto say = [](const std::string& line) { print(shoprec::csv::printable(line) + '\n'); };
  const auto say_list = [&](std::string line, const std::vector<std::string>& names) {
    for (const std::string& name : names) line += (&name == names.data() ? ": " : ", ") + name;
    if (!names.empty()) say(line);
  };
  say("Method " + std::string(name_of(model.method)) + ": " + counted(model.item_count(), "item") +
      ", " + counted(model.pairs->repeat_buying.significant.values.size(), "significant pair"));
  say_list("Attributes", attributes_of(model));
  say_list("Feedback", feedback_of(model));
  for (const std::string& line : summary_lines(model.summary, model.catalogue)) say(line);
  for (const std::string& line : quality_lines(model)) say(line);
  std::vector<std::string> signals;
  signals.reserve(model.quality.signals.size());
  for (const auto& [name, share] : model.quality.signals)
    signals.push_back(name + ' ' + fixed(100 * share, 0) + '%');
  say_list("Signals", signals);

  print("\n");
  Table table("<>", {"Fits of the logarithmic series", "items"});
  for (const FitLine& line : fit_lines) table.add({line.words, std::to_string(fits.*line.items)});
  table.flush();
}

}  // namespace

void run(const Inspect& command) {
  const Recommender shop = load_model(command.model);
  if (command.items.empty()) {
    const FitTable fits = fit_table(shop.model().pairs->repeat_buying);
    if (command.json) return print(json_text(model_json(shop.model(), fits)) + '\n');
    return print_model(shop.model(), fits);
  }
  note_unknown(shop, command.items);
  for (const std::string& item : command.items) {
    if (!shop.knows(item)) continue;
    if (!command.json && &item != command.items.data()) print("\n");
    inspect_item(shop, item, command.json);
  }
}

}  // namespace cli
