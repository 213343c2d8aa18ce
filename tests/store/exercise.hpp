#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/add_products.hpp>
#include <shoprec/data/product.hpp>
#include <shoprec/recommender.hpp>
#include <shoprec/repeat_buying/inspect_fits.hpp>

/// Asks a model every kind of question, and writes the answers down with all their digits.
namespace store_test {

using shoprec::detail::text;

struct Sighting {
  std::string item{};
  std::string kind{};
  std::vector<std::pair<std::string, double>> feedback{};
};

inline std::string written(const shoprec::Answer<std::string>& answer) {
  std::string out;
  for (const auto& entry : answer) {
    out += text(entry.item, ' ', entry.score, ' ', name_of(entry.basis));
    if (entry.reason) {
      out += text(' ', entry.reason->because.value_or("-"), ' ', entry.reason->count, ' ',
                  entry.reason->expected);
      for (const auto& [name, value] : entry.reason->shared) out += text(' ', name, '=', value);
    }
    out += "; ";
  }
  return out + '\n';
}

/// Up to `count` ids, spread from the last item to the first.
inline std::vector<std::string> some_ids(const shoprec::Recommender<>& shop, std::size_t count) {
  std::vector<std::string> ids;
  const std::size_t items = shop.ids().size();
  for (std::size_t back = 0; back < items; back += (items + count - 1) / count)
    ids.emplace_back(shop.ids()[static_cast<shoprec::Index>(items - 1 - back)]);
  return ids;
}

inline std::string lists_of(const shoprec::Recommender<>& shop) {
  const std::vector<std::string> ids = some_ids(shop, 5);
  std::string out = written(shop.related("variant")) + written(shop.related("unknown"));
  std::vector<Sighting> visit;
  for (const std::string& id : ids) {
    out += shop.title(id);
    out += written(shop.related(id, {.count = 3, .reasons = true}));
    out += written(shop.related(id, {.significant = true}));
    visit.push_back({id, visit.size() % 2 == 0 ? "view" : "cart"});
    for (const shoprec::FeedbackScale& scale : shop.model().ratings.feedback)
      visit.back().feedback.emplace_back(scale.name, visit.size() * visit.size());
  }
  out += written(shop.recommend(visit, {.count = 100, .reasons = true}));
  return out + written(shop.rank(std::vector{ids.front()}, ids));
}

inline std::string ruled_lists_of(const shoprec::Recommender<>& shop) {
  const std::vector<std::string> ids = some_ids(shop, 6);
  shoprec::Rules<std::string> rules{.pins = {{ids.front(), ids.back()}},
                                    .blocks = {{ids.front(), ids[ids.size() / 2]}}};
  std::string out = written(shop.with({.only = ids}).related(ids.back()));
  const shoprec::Catalogue& catalogue = shop.model().catalogue;
  for (shoprec::Index at = 0; at < std::min<std::size_t>(catalogue.attributes.size(), 8); ++at) {
    const std::string name(catalogue.attributes[at]);
    if (catalogue.find_attribute(name) == shoprec::no_index) continue;
    rules.caps = {{name, 1}};
    out += written(shop.with(rules).related(ids.front()));
    out += written(shop.with({.where = {{.name = name, .at_least = 3}}}).related(ids.front()));
  }
  return out;
}

inline std::string fits_of(const shoprec::Recommender<>& shop) {
  const shoprec::RepeatBuyingModel& fits = shop.model().pairs->repeat_buying;
  const shoprec::FitTable table = fit_table(fits);
  std::string out = text(name_of(shop.model().method), ' ', table.no_q, ' ', table.rejected, ' ',
                         shop.summary().events, ' ', shop.quality().ndcg, '\n');
  for (const std::string& id : some_ids(shop, 20)) {
    const shoprec::WorkedExample example = worked_example(fits, shop.ids().find(id));
    out += text(example.partners, ' ', example.q.value_or(0), ' ', example.mixed.outliers, '\n');
  }
  return out;
}

/// With a new product, and with new attributes for the first one.
inline shoprec::Recommender<> grown(const shoprec::Recommender<>& shop) {
  const shoprec::Catalogue& catalogue = shop.model().catalogue;
  std::vector<shoprec::Attribute> attributes{{"price", 700.0}, {"season", "winter"}};
  for (const shoprec::Index feature : catalogue.features[0]) {
    attributes.push_back({std::string(catalogue.attributes[catalogue.attribute_of[feature]]),
                          std::string(catalogue.feature_values[feature])});
  }
  return add_products(shop, std::vector<shoprec::Product<>>{
                                {"new", attributes, "A new tour", true, false, {"new, for two"}},
                                {std::string(shop.ids()[0]), attributes}});
}

inline std::string exercise(const shoprec::Recommender<>& shop) {
  const shoprec::Recommender<> larger = grown(shop);
  return lists_of(shop) + ruled_lists_of(shop) + fits_of(shop) + lists_of(larger) + fits_of(larger);
}

}  // namespace store_test
