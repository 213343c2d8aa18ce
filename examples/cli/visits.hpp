#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/data/kind.hpp>
#include <shoprec/io/csv/event.hpp>
#include <shoprec/io/csv/options.hpp>

#include "lists.hpp"

namespace cli {

/// Visits under way, gathered from a log whose rows come in any order. They stand in the order of
/// their first rows. As in training, two users never share a session.
class Visits {
 public:
  /// Reads a log, and notes what it skips. The recommender must outlive this.
  Visits(const Recommender& shop, const std::string& path,
         const shoprec::csv::EventOptions& options);
  /// One visit, without a name.
  Visits(const Recommender& shop, const std::vector<std::string>& items);

  [[nodiscard]] std::size_t size() const { return rows_of_.size(); }
  /// The visit's session, or its user where it has none.
  [[nodiscard]] Subject subject(std::size_t visit) const;
  /// Whether two visits have one name, so that only their users tell them apart.
  [[nodiscard]] bool share_names() const { return share_names_; }
  /// Replaces `events` with a visit's, in the order of their rows.
  void fill(std::size_t visit, std::vector<shoprec::csv::Event>& events) const;

 private:
  struct Row {
    shoprec::Index visit;
    shoprec::Index item;
    double time;  // NaN for none.
    shoprec::Kind kind;
  };

  shoprec::Index visit_of(const shoprec::csv::Event& event);
  void add(const shoprec::csv::Event& event);
  void finish(const std::string& where);

  const Recommender* shop_;
  shoprec::IdTable<std::string> keys_;  // A session, or a session, `separator` and a user.
  shoprec::IdTable<std::string> users_;
  std::vector<shoprec::Index> user_of_;
  bool share_names_ = false;
  shoprec::IdTable<std::string> kind_names_;
  std::vector<shoprec::Kind> kinds_;
  shoprec::IdTable<std::string> unknown_;
  std::vector<Row> rows_;
  shoprec::SparseRows<std::pair<std::string_view, double>> feedback_;
  shoprec::SparseRows<shoprec::Index> rows_of_;
};

}  // namespace cli
