#include "visits.hpp"

#include <cmath>
#include <limits>
#include <optional>

#include <shoprec/io/csv/events.hpp>

#include "console.hpp"

namespace cli {
namespace {

using shoprec::Index;
using shoprec::Kind;
using shoprec::no_index;
using shoprec::csv::Event;

constexpr char separator = '\xff';  // No UTF-8 text holds it.

/// The model's products, so that a row without a SKU finds its product by title, as in training.
shoprec::csv::Products titled_products(const Recommender& shop) {
  const shoprec::TextList& titles = shop.model().catalogue.titles;
  if (titles.rows.values.empty()) return {};
  const auto& [ids, aliases, aliased] = shop.ids();
  std::vector<shoprec::Product<>> products(ids.size());
  for (Index item = 0; item < ids.size(); ++item) {
    products[item].item = ids[item];
    products[item].title = titles[item];
  }
  for (Index alias = 0; alias < aliased.size(); ++alias)
    products[aliased[alias]].aliases.emplace_back(aliases[alias]);
  return shoprec::csv::Products(std::move(products));
}

}  // namespace

Visits::Visits(const Recommender& shop, const std::string& path,
               const shoprec::csv::EventOptions& options)
    : shop_(&shop) {
  const shoprec::csv::Products products = titled_products(shop);
  shoprec::csv::Events events(path, products, options);
  for (const Event& event : events) add(event);
  const shoprec::csv::Report& report = events.report();
  if (!report.skipped.empty() || !report.notes.empty()) note(report.lines());
  finish(" in " + report.file);
}

Visits::Visits(const Recommender& shop, const std::vector<std::string>& items) : shop_(&shop) {
  for (const std::string& item : items) add({.item = item});
  finish("");
}

Subject Visits::subject(std::size_t visit) const {
  const std::string_view key = keys_[static_cast<Index>(visit)];
  const std::string_view session = key.substr(0, key.find(separator));
  const std::string_view user = user_of_[visit] == no_index ? "" : users_[user_of_[visit]];
  return {session.empty() ? user : session, user};
}

void Visits::fill(std::size_t visit, std::vector<Event>& events) const {
  events.clear();
  for (const Index at : rows_of_[visit]) {
    const Row& row = rows_[at];
    events.push_back({.item = shop_->ids()[row.item],
                      .time = std::isnan(row.time) ? std::nullopt : std::optional(row.time),
                      .kind = row.kind == Kind::view ? "" : name_of(row.kind),
                      .feedback = feedback_[at]});
  }
}

Index Visits::visit_of(const Event& event) {
  const Index user = event.user.empty() ? no_index : users_.intern(event.user);
  const auto find = [&](std::string_view key) {
    const Index visit = keys_.intern(key);
    user_of_.resize(keys_.size(), no_index);
    if (user_of_[visit] == no_index) user_of_[visit] = user;
    return visit;
  };
  if (!event.session.empty()) {
    const Index visit = find(event.session);
    if (user == no_index || user_of_[visit] == user) return visit;
    share_names_ = true;
  }
  return find((std::string(event.session) + separator).append(event.user));
}

void Visits::add(const Event& event) {
  const Index visit = visit_of(event);
  const Index kind = kind_names_.intern(event.kind);
  if (kind == kinds_.size()) kinds_.push_back(shoprec::kind_of(event.kind));
  if (kinds_[kind] == Kind::none || event.item.empty()) return;
  const Index item = shop_->ids().find(event.item);
  if (item == no_index) {
    unknown_.intern(event.item);
    return;
  }
  rows_.push_back(
      {visit, item, event.time.value_or(std::numeric_limits<double>::quiet_NaN()), kinds_[kind]});
  // The model's own copy of a name outlives the reader's.
  for (const auto& [name, value] : event.feedback) {
    for (const shoprec::FeedbackScale& scale : shop_->model().ratings.feedback) {
      if (scale.name == name) feedback_.values.emplace_back(scale.name, value);
    }
  }
  feedback_.end_row();
}

void Visits::finish(const std::string& where) {
  rows_of_ = shoprec::grouped<Index>(keys_.size(), [&](const auto& emit) {
    for (Index row = 0; row < rows_.size(); ++row) emit(rows_[row].visit, row);
  });
  std::vector<std::string> unknown;
  unknown.reserve(unknown_.size());
  for (Index id = 0; id < unknown_.size(); ++id) unknown.emplace_back(unknown_[id]);
  note_unknown(unknown, where);
}

}  // namespace cli
