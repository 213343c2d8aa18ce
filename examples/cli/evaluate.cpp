#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include <shoprec/training/comparison.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "files.hpp"
#include "json.hpp"
#include "shop_files.hpp"
#include "table.hpp"
#include "trainer.hpp"

namespace cli {
namespace {

using shoprec::Comparison;
using shoprec::Estimate;
using shoprec::MethodResult;
using Results = std::vector<MethodResult>;

void put(Json& json, const std::string& name, const Estimate& estimate) {
  json[name] = estimate.mean;
  json[name + "_interval"] = {estimate.low, estimate.high};
}

Json result_json(const MethodResult& result, bool halves) {
  const shoprec::Evaluation& measures = result.evaluation;
  Json json{{"method", result.method}};
  put(json, "ndcg", result.ndcg);
  put(json, "ndcg_at_k", measures.ndcg);
  put(json, "hit_rate", measures.hit_rate);
  put(json, "mrr", measures.mrr);
  put(json, "presence", measures.presence);
  json["coverage"] = measures.coverage;
  json["presence_curve"] = measures.presence_curve;
  json["by_size"] = Json::array();
  for (const shoprec::SizeGroup& group : measures.by_size) {
    json["by_size"].push_back({{"least", group.least},
                               {"most", group.most},
                               {"queries", group.queries},
                               {"ndcg", halves ? group.whole_ndcg : group.ndcg}});
  }
  json["differences"] = Json::array();
  for (const auto& [against, gap] : result.differences)
    put(json["differences"].emplace_back(Json{{"against", against}}), "ndcg", gap);
  return json;
}

void print_json(const Comparison& comparison, bool halves) {
  for (const MethodResult& result : comparison.methods) {
    Json json{{"method", result.method},
              {"protocol", halves ? "halves" : "strangers"},
              {"queries", comparison.queries},
              {"k", comparison.k}};
    json.update(result_json(result, halves));
    for (const MethodResult& again : comparison.with_unvisited) {
      if (again.method == result.method) json["with_unvisited"] = result_json(again, halves);
    }
    print(json_text(json) + '\n');
  }
}

std::string interval(const Estimate& estimate) {
  return '[' + fixed(estimate.low, 4) + ", " + fixed(estimate.high, 4) + ']';
}

void print_measures(const Results& results, const std::string& against, std::size_t k) {
  const std::string at = '@' + std::to_string(k);
  Table table("<>>>>>>>", {"method", "nDCG", "95% interval", "over " + against, "95% interval",
                           "hit rate" + at, "MRR" + at, "coverage"});
  for (const auto& [method, ndcg, measures, differences] : results) {
    const auto gap = std::ranges::find(differences, against, &shoprec::Difference::against);
    const bool has_gap = gap != differences.end();
    table.add({method, fixed(ndcg.mean, 4), interval(ndcg),
               has_gap ? fixed(gap->ndcg.mean, 4) : "-", has_gap ? interval(gap->ndcg) : "-",
               fixed(measures.hit_rate.mean, 4), fixed(measures.mrr.mean, 4),
               fixed(measures.coverage, 4)});
  }
  table.flush();
}

/// The paper's figures 1 and 2.
void print_breakdowns(const Results& results) {
  Table::Row header{"nDCG by products seen"};
  for (const shoprec::SizeGroup& group : results.front().evaluation.by_size) {
    header.push_back(std::to_string(group.least));
    if (group.most > group.least) header.back() += '-' + std::to_string(group.most);
  }
  Table sizes('<' + std::string(header.size() - 1, '>'), header);
  Table presence("<>>>>>>", {"Presence at", "1", "5", "10", "20", "50", "100"});
  for (const MethodResult& result : results) {
    Table::Row row{result.method};
    for (const shoprec::SizeGroup& group : result.evaluation.by_size)
      row.push_back(fixed(group.whole_ndcg, 4));
    sizes.add(row);
    row.resize(1);
    const auto& curve = result.evaluation.presence_curve;
    for (const std::size_t k : {1, 5, 10, 20, 50, 100})
      row.push_back(std::to_string(curve.at(std::min(k, curve.size()) - 1)));
    presence.add(row);
  }
  for (Table* table : {&sizes, &presence}) {
    print("\n");
    table->flush();
  }
}

}  // namespace

void run(const Evaluate& command) {
  check_inputs(paths_of(command.shop));
  const Comparison comparison = compare_methods(read_shop(command.shop).shop, command);
  if (command.json) return print_json(comparison, command.halves);
  const std::string queries = counted(comparison.queries, "visit");
  if (!command.halves) {
    print("nDCG@" + std::to_string(comparison.k) + " on " + queries +
          " of the newest visitors\n\n");
    return print_measures(comparison.methods, "popular", comparison.k);
  }
  print("nDCG over the whole ranking, on the second halves of " +
        counted(comparison.queries, "visitor") + "\n\n");
  print_measures(comparison.methods, "baseline", comparison.k);
  print_breakdowns(comparison.methods);
  print("\nThe paper's variants again, with sampled unvisited items as ratings of 0\n\n");
  print_measures(comparison.with_unvisited, "baseline", comparison.k);
}

}  // namespace cli
