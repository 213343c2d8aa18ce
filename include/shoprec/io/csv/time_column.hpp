#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <shoprec/io/csv/columns.hpp>
#include <shoprec/io/csv/number_column.hpp>
#include <shoprec/io/csv/options.hpp>
#include <shoprec/io/csv/table.hpp>
#include <shoprec/io/csv/times.hpp>

namespace shoprec::csv::detail {

/// The times of a log: their columns, their spelling, and the order of day and month.
class TimeColumn {
 public:
  TimeColumn() = default;

  TimeColumn(Table& table, const ColumnChooser& chooser, const EventOptions& options)
      : order_(options.date_order), parser_(options.date_order) {
    const auto is_clock = [](std::string_view cell) {
      return cell.find(':') <= 2 && cell.find_first_of("/-") > 4;
    };
    if (options.time_column.empty()) {
      Columns dates = chooser.all(Role::time);
      // "time" may hold the word "morning", and "day" a weekday or the day of a month.
      const bool has_months = chooser.find("month") != no_column;
      std::erase_if(dates, [&](std::size_t column) {
        return chooser.mostly(column, is_clock) || chooser.mostly(column, is_word) ||
               (has_months && table.key(column) == "day");
      });
      column_ = chooser.only(chooser.likeliest(dates, Role::time), "time");
    } else {
      column_ = chooser.named(options.time_column, "--time-column");
    }
    if (table.use("time", column_) == no_column) return;
    learn_spelling(chooser);
    if (chooser.count(column_, [](std::string_view cell) { return cell.find(':') != npos; }) > 0 ||
        (spelling_ == Spelling::usual && chooser.mostly(column_, exact_number)))
      return;
    for (const std::size_t column : chooser.all(Role::clock)) {
      if (chooser.mostly(column, is_clock)) clock_ = column;
    }
    table.use("time of day", clock_);
    const std::size_t offset = chooser.any(Role::offset);
    if (clock_ == no_column && chooser.mostly(offset, is_number))
      offset_ = NumberColumn(table, chooser, table.use("milliseconds into the session", offset),
                             options.decimal_mark);
  }

  [[nodiscard]] std::size_t column() const { return column_; }
  [[nodiscard]] DateOrder order() const { return order_; }

  /// A row's time; not valid if it has none. The first date that can be read in only one order
  /// settles the order for the column.
  Moment read(Table& table, const Row& row) {
    const std::string_view cell = row[column_];
    if (cell.empty() || cell.starts_with("0000-00-00")) return {};
    if (cell != last_cell_) {
      last_ = parse(cell);
      last_cell_ = cell;
      if (!last_.valid())
        table.fail_at(row.line, "the cell in ", table.quoted(column_), " is ",
                      is_nan(cell) ? "NaN, " : "",
                      "not a date such as 2024-01-31 09:50 or an epoch time; to read the log "
                      "without times, give --time-column none");
      if (!last_.day_first || !last_.month_first) settle(table, row.line);
      if (first_open_line_ == 0 && !last_.in(order_)) {
        first_open_line_ = row.line;
        first_open_ = cell;
      }
    }
    if (const auto offset = offset_.read(table, row)) return last_.plus(*offset / 1000);
    if (row[clock_].empty()) return last_;
    const std::optional<double> seconds = parser_.clock(row[clock_]);
    if (!seconds)
      table.fail_at(row.line, "the cell in ", table.quoted(clock_), " is not a time of day");
    return last_.plus(*seconds);
  }

  /// At the end of the file, a column that never settled its order is an error.
  void finish(const Table& table) const {
    if (order_ != DateOrder::detect || first_open_line_ == 0) return;
    table.fail_at(first_open_line_, '\'', printable(first_open_),
                  "' can be read in two ways, and no date in ", table.quoted(column_),
                  " settles which; ", date_order_advice);
  }

 private:
  enum class Spelling : std::uint8_t { usual, compact, serial };

  static bool is_word(std::string_view cell) {
    return std::ranges::all_of(cell, is_letter) && !is_not_finite(cell);
  }

  /// Bare numbers are epoch times, unless all are like 20240131, or a spreadsheet's days.
  void learn_spelling(const ColumnChooser& chooser) {
    const auto all = [&](const auto& test) {
      const auto passes = [&](const Row& row) {
        return row[column_].empty() || test(row[column_]);
      };
      return !chooser.is_blank(column_) && std::ranges::all_of(chooser.sample(), passes);
    };
    const auto is_serial = [](std::string_view cell) {
      const double days = number_of(cell, DecimalMark::detect).value_or(0);
      return days > 32'874 && days < 54'789;  // 1990 to 2049
    };
    const auto is_compact = [&](std::string_view cell) {
      return (cell.starts_with("19") || cell.starts_with("20")) && parser_.compact(cell).valid();
    };
    if (all(is_compact)) spelling_ = Spelling::compact;
    if (all(is_serial)) spelling_ = Spelling::serial;
  }

  Moment parse(std::string_view cell) {
    constexpr double serial_of_1970 = 25'569;
    if (spelling_ == Spelling::compact) return parser_.compact(cell);
    std::optional<double> number = exact_number(cell);
    if (!number) {
      if (const Moment moment = parser_.moment(cell); moment.valid()) return moment;
      if (is_digit(cell.back())) number = number_of(cell, DecimalMark::detect);
      if (!number) return {};
    }
    return Moment::at(spelling_ == Spelling::serial
                          ? std::round((*number - serial_of_1970) * seconds_a_day)
                          : epoch_seconds(*number));
  }

  void settle(Table& table, std::uint64_t line) {
    const DateOrder shown = last_.day_first ? DateOrder::day_first : DateOrder::month_first;
    const std::string_view first = last_.day_first ? "day" : "month";
    if (order_ == shown) return;
    if (order_ != DateOrder::detect) {
      table.fail_at(
          line, '\'', printable(last_cell_), "' has the ", first, " first, unlike ",
          settled_line_ == 0 ? "what --date-order says" : text("the date on line ", settled_line_));
    }
    order_ = shown;
    settled_line_ = line;
    table.report().notes.push_back(
        text("dates have the ", first, " first, as line ", line, " shows"));
  }

  std::size_t column_ = no_column;
  std::size_t clock_ = no_column;
  NumberColumn offset_;
  Spelling spelling_ = Spelling::usual;
  DateOrder order_ = DateOrder::detect;
  DateParser parser_;
  std::string last_cell_;
  Moment last_;
  std::string first_open_;
  std::uint64_t first_open_line_ = 0;
  std::uint64_t settled_line_ = 0;
};

}  // namespace shoprec::csv::detail
