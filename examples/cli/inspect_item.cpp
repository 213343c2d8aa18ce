#include "inspect_item.hpp"

#include <array>
#include <cstddef>
#include <optional>
#include <utility>

#include <shoprec/io/csv/output.hpp>
#include <shoprec/repeat_buying/inspect_fits.hpp>

#include "console.hpp"
#include "json.hpp"
#include "table.hpp"

namespace cli {
namespace {

using shoprec::WorkedExample;
using std::to_string;

std::array<std::pair<const char*, shoprec::OutlierCut>, 3> cuts_of(const WorkedExample& example) {
  return {{{"tail", example.tail}, {"frequency", example.frequency}, {"mixed", example.mixed}}};
}

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json example_json(const WorkedExample& example) {
  const auto& test = example.test;
  Json json{{"partners", example.partners},
            {"robust_mean", or_null(example.robust_mean)},
            {"q", or_null(example.q)},
            {"chi_square", test ? Json(test->statistic) : Json()},
            {"degrees_of_freedom", test ? Json(test->degrees_of_freedom) : Json()},
            {"p_value", test ? Json(test->p_value) : Json()},
            {"rejected", example.rejected}};
  for (const auto& [rule, cut] : cuts_of(example)) {
    json["outliers"][rule] = cut.outliers;
    json["cuts"][rule] = cut.outliers > 0 ? Json(cut.from) : Json();
  }
  json["counts"] = Json::array();
  json["classes"] = Json::array();
  for (const shoprec::CountLine& line : example.counts) {
    json["counts"].push_back({{"count", line.count},
                              {"observed", line.observed},
                              {"expected", example.q ? Json(line.expected) : Json()},
                              {"observed_tail", line.observed_tail},
                              {"expected_tail", example.q ? Json(line.expected_tail) : Json()}});
  }
  for (const shoprec::ChiSquareClass& group : example.classes) {
    json["classes"].push_back({{"first", group.first},
                               {"last", or_null(group.last)},
                               {"observed", group.observed},
                               {"expected", group.expected},
                               {"term", group.term()}});
  }
  return json;
}

void print_counts(const WorkedExample& example) {
  const auto expected = [&](double number) { return example.q ? fixed(number, 3) : "-"; };
  Table table(">>>>>", {"count", "observed", "expected", "observed tail", "expected tail"});
  for (const shoprec::CountLine& line : example.counts) {
    table.add({to_string(line.count), to_string(line.observed), expected(line.expected),
               to_string(line.observed_tail), expected(line.expected_tail)});
  }
  table.flush();
}

void print_test(const WorkedExample& example, double alpha) {
  Table table(">>>>", {"class", "observed", "expected", "term"});
  for (const shoprec::ChiSquareClass& group : example.classes) {
    std::string name = to_string(group.first);
    if (group.last != group.first) name += group.last ? '-' + to_string(*group.last) : "+";
    table.add({name, to_string(group.observed), fixed(group.expected, 3), fixed(group.term(), 4)});
  }
  table.flush();
  if (!example.test) return print("There are too few classes for a chi-square test.\n");
  std::string line = "chi-square " + fixed(example.test->statistic, 4) + " with " +
                     counted(example.test->degrees_of_freedom, "degree") +
                     " of freedom, p = " + fixed(example.test->p_value, 4) + ": the fit is " +
                     (example.rejected ? "" : "not ") + "rejected at ";
  shoprec::csv::append_row(line, alpha);
  print(line);
}

void print_example(const WorkedExample& example, const shoprec::RepeatBuyingOptions& options) {
  if (!example.robust_mean) return;
  print("robust mean " + fixed(*example.robust_mean, 8));
  if (example.q) {
    print(", q = " + fixed(*example.q, 10) + "\n\n");
  } else {
    print(example.partners < options.min_partners
              ? ", no q: that takes " + counted(options.min_partners, "partner") + "\n\n"
              : ", which has no q\n\n");
  }
  print_counts(example);
  if (!example.q) return;
  print("\n");
  print_test(example, options.alpha);
  print("\n");
  Table table("<>>", {"rule", "outliers", "from count"});
  for (const auto& [rule, cut] : cuts_of(example))
    table.add({rule, to_string(cut.outliers), cut.outliers > 0 ? to_string(cut.from) : "-"});
  table.flush();
}

}  // namespace

void inspect_item(const Recommender& shop, const std::string& id, bool as_json) {
  const shoprec::Index item = shop.ids().find(id);
  const shoprec::RepeatBuyingModel& pairs = shop.model().pairs->repeat_buying;
  const WorkedExample example = worked_example(pairs, item);
  const std::size_t significant = pairs.significant.row_or_empty(item).size();
  const std::string title(shop.title(id));
  if (as_json) {
    Json json{{"item", shop.ids()[item]},
              {"title", title},
              {"baskets", shop.model().baskets[item]},
              {"significant", significant}};
    json.update(example_json(example));
    return print(json_text(json) + '\n');
  }
  print(
      shoprec::csv::printable(std::string(shop.ids()[item]) + (title.empty() ? "" : ": ") + title));
  print('\n' + counted(shop.model().baskets[item], "basket") + ", " +
        counted(example.partners, "partner") + ", " + to_string(significant) +
        " of them significant\n");
  print_example(example, pairs.options);
}

}  // namespace cli
