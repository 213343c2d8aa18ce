#include "report/products.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>

#include <shoprec/repeat_buying/row_fit.hpp>

#include "report/privacy.hpp"
#include "report/text.hpp"

namespace report {
namespace {

using shoprec::Index;
using Shop = shoprec::Recommender<std::string>;

/// Ends a JSON array whose elements were each followed by a comma.
void close_array(std::string& json) {
  if (json.back() == ',') json.pop_back();
  json += ']';
}

/// Under Method::factors each list scans the catalogue, so a large one gets lists only for the
/// products seen most.
std::vector<bool> items_to_list(const shoprec::Model& model) {
  constexpr std::size_t most_scores = 200'000'000;
  const std::size_t items = model.item_count();
  const bool all = model.method != shoprec::Method::factors || items * items <= most_scores;
  std::vector<bool> listed(items, all);
  if (all) return listed;
  for (std::size_t at = 0; at < std::min(most_scores / items, model.bestsellers.size()); ++at)
    listed[model.bestsellers[at]] = true;
  return listed;
}

std::string histogram_and_fit(const shoprec::RepeatBuyingModel& pairs, Index item) {
  const shoprec::Histogram histogram = pairs.histograms.row_or_empty(item);
  std::string json = "[";
  for (const auto [count, partners] : histogram)
    json += joined(std::to_string(count), ',', std::to_string(partners), ',');
  close_array(json);
  const std::optional<shoprec::FittedRow> row = shoprec::fit_row(histogram, pairs.options);
  if (!row) return json;
  const shoprec::ChiSquareFit fit = shoprec::test_row(*row, pairs.options);
  const std::uint32_t cut = shoprec::outlier_cut(*row, pairs.options.rule);
  return joined(json, ",[", number(row->distribution.q(), 8), ',', number(row->expected(1)), ',',
                std::to_string(cut == shoprec::no_outliers ? 0 : cut), ',',
                fit.test() ? number(fit.test()->p_value, 2) : "null",
                fit.rejected(pairs.options.alpha) ? ",1]" : ",0]");
}

class Survey {
 public:
  explicit Survey(const Shop& shop)
      : shop_(&shop),
        model_(&shop.model()),
        words_(model_->catalogue.find_attribute(shoprec::title_words)),
        holders_(model_->catalogue.attribute_of.size()) {
    for (const Index feature : model_->catalogue.features.values) ++holders_[feature];
  }

  Products run() && {
    const std::vector<bool> listed = items_to_list(*model_);
    out_.appearances.resize(model_->item_count());
    for (Index item = 0; item < model_->item_count(); ++item) {
      const shoprec::Answer<std::string>* list = nullptr;
      if (listed[item]) list = &shop_->related(buffer_, shop_->ids()[item], {.reasons = true});
      if (list != nullptr && model_->offers(item)) tally(*list);
      out_.lists += is_rare(*model_, item)
                        ? "[null,[]]\n"
                        : joined('[', list != nullptr ? entries(item, *list) : "null", ',',
                                 histogram_and_fit(model_->pairs->repeat_buying, item), "]\n");
    }
    out_.names = names();
    return std::move(out_);
  }

 private:
  void tally(const shoprec::Answer<std::string>& list) {
    ++out_.pages;
    for (const auto& entry : list) {
      ++out_.appearances[shop_->ids().find(entry.item)];
      ++out_.by_basis.at(static_cast<std::size_t>(entry.basis));
    }
  }

  std::string entries(Index page, const shoprec::Answer<std::string>& list) {
    std::string json = "[";
    for (const auto& entry : list) {
      const Index item = shop_->ids().find(entry.item);
      const shoprec::Reason<std::string>& reason = *entry.reason;
      if (!may_show(*model_, item, reason.count)) {
        json += "0,";
        continue;
      }
      const std::uint32_t count = shown_count(*model_, entry.basis, reason.count);
      json += joined('[', std::to_string(item), ',', std::to_string(static_cast<int>(entry.basis)),
                     ',', std::to_string(count), ',', number(count > 0 ? reason.expected : 0, 3));
      // Beside a count, they are needed only where no title says what the product is.
      if (entry.basis != shoprec::Basis::popular &&
          (entry.basis == shoprec::Basis::similar || model_->catalogue.titles[item].empty()))
        json += shared_features(page, item);
      json += "],";
    }
    close_array(json);
    return json;
  }

  /// The three rarest features that both have, each after a comma. A title's words are in plain
  /// sight, so they come last.
  std::string shared_features(Index a, Index b) {
    const shoprec::Catalogue& catalogue = model_->catalogue;
    std::vector<Index> shared;
    std::ranges::set_intersection(catalogue.features[a], catalogue.features[b],
                                  std::back_inserter(shared));
    std::ranges::sort(shared, {}, [&](Index feature) {
      return std::tuple(catalogue.attribute_of[feature] == words_, holders_[feature], feature);
    });
    std::string json;
    std::vector<std::string_view> values;
    for (const Index feature : shared) {
      const std::string_view value = catalogue.feature_values[feature];
      if (values.size() == 3 || std::ranges::count(values, value) > 0) continue;
      values.push_back(value);
      const std::string name(catalogue.attributes[catalogue.attribute_of[feature]]);
      json += ',' + std::to_string(features_.intern(joined(spaced(name), " (", value, ')')));
    }
    return json;
  }

  [[nodiscard]] std::string names() const {
    const shoprec::ItemIds<std::string>& ids = shop_->ids();
    std::vector<std::string> aliases(ids.size());
    for (Index alias = 0; alias < ids.aliased.size(); ++alias)
      aliases[ids.aliased[alias]] += ',' + json_string(ids.aliases[alias]);
    std::string json = joined(R"({"method":)", json_string(name_of(model_->method)), R"(,"log":)",
                              model_->summary.baskets > 0 ? "true" : "false", R"(,"least":)",
                              std::to_string(least_baskets), R"(,"products":[)");
    for (Index item = 0; item < ids.size(); ++item) {
      json += joined('[', json_string(ids[item]), ',', json_string(model_->catalogue.titles[item]),
                     ',', std::to_string(is_rare(*model_, item) ? 1 : model_->baskets[item]), ',',
                     std::to_string(static_cast<int>(model_->catalogue.standing[item])),
                     aliases[item], "],");
    }
    close_array(json);
    json += R"(,"features":[)";
    for (Index feature = 0; feature < features_.size(); ++feature)
      json += json_string(features_[feature]) + ',';
    close_array(json);
    return json + '}';
  }

  const Shop* shop_;
  const shoprec::Model* model_;
  Index words_;
  std::vector<std::uint32_t> holders_;  // For each feature, the items that have it.
  shoprec::Buffer<std::string> buffer_;
  shoprec::IdTable<std::string> features_;
  Products out_;
};

}  // namespace

Products survey_products(const Shop& shop) { return Survey(shop).run(); }

}  // namespace report
