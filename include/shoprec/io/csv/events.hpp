#pragma once

#include <iterator>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <shoprec/data/sources.hpp>
#include <shoprec/io/csv/basket_lines.hpp>
#include <shoprec/io/csv/cursor.hpp>
#include <shoprec/io/csv/event.hpp>
#include <shoprec/io/csv/event_rows.hpp>
#include <shoprec/io/csv/input.hpp>
#include <shoprec/io/csv/options.hpp>
#include <shoprec/io/csv/products.hpp>
#include <shoprec/io/csv/report.hpp>

namespace shoprec::csv {

/// A log, streamed in the file's order: an EventSource of Event, for one pass. Cancelled orders,
/// returns and rows without an item are left out and counted in the report. Opening and reading
/// throw an Error with the file, the line and the cause, also where no row is left.
class Events {
 public:
  /// Opens a path, "-" or a stream, and chooses the columns.
  explicit Events(Input input, const EventOptions& options = {})
      : Events(std::move(input), options, detail::Join{}) {}

  /// The same, with each row joined to its product by id or SKU, else by title. The catalogue
  /// must stay where it is until the log has been read.
  Events(Input input, const Products& products, const EventOptions& options = {})
      : Events(std::move(input), options, detail::Join{products.products_, &products.finder_}) {}
  /// A temporary catalogue would be gone before the log is read.
  Events(Input input, const Products&& products, const EventOptions& options = {}) = delete;

  /// The next event, or null at the end.
  const Event* next() {
    if (rows_ ? rows_->next(table_, event_) : baskets_->next(table_, event_)) {
      any_ = true;
      return &event_;
    }
    if (!any_) refuse_no_events();
    return nullptr;
  }

  /// Reads the first event not yet read.
  Cursor<Events, Event> begin() { return Cursor<Events, Event>(*this); }
  /// The end.
  static std::default_sentinel_t end() { return {}; }

  /// What has been read; complete after the last event.
  [[nodiscard]] const Report& report() const { return table_.report(); }

 private:
  Events(Input input, const EventOptions& options, detail::Join join)
      : table_(std::move(input),
               std::vector{options.session_column, options.user_column, options.item_column,
                           options.time_column},
               !options.baskets) {
    if (table_.is_empty()) table_.refuse("the file is empty");
    if (options.baskets || detail::has_basket_lines(table_)) {
      baskets_ = std::make_unique<detail::BasketLines>(table_);
    } else {
      rows_ = std::make_unique<detail::EventRows>(table_, options, join);
    }
  }

  [[noreturn]] void refuse_no_events() const {
    std::string reasons;
    for (const Skipped& skip : report().skipped)
      reasons += detail::text("; skipped ", detail::counted(skip.rows, "row"), ": ", skip.reason);
    table_.refuse("the log has no events", reasons.empty() ? ", only a header" : reasons);
  }

  detail::Table table_;
  std::unique_ptr<detail::EventRows> rows_;
  std::unique_ptr<detail::BasketLines> baskets_;
  Event event_;
  bool any_ = false;
};

static_assert(EventSource<Events>);

}  // namespace shoprec::csv
