#pragma once

// With optimization, g++ 12 warns of date's code for %S, which is not used here.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <date/date.h>
#pragma GCC diagnostic pop
#else
#include <date/date.h>
#endif

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/io/csv/cells.hpp>
#include <shoprec/io/csv/numbers.hpp>
#include <shoprec/io/csv/options.hpp>
#include <shoprec/io/csv/output.hpp>

namespace shoprec::csv {
namespace detail {

inline constexpr double seconds_a_day = 86'400;

/// Seconds since 1970, under each order of day and month in which a text can be read.
struct Moment {
  std::optional<double> day_first{};
  std::optional<double> month_first{};

  static Moment at(double seconds) { return {seconds, seconds}; }
  [[nodiscard]] bool valid() const { return day_first || month_first; }
  [[nodiscard]] Moment plus(double seconds) const {
    const auto add = [&](std::optional<double> time) { return time ? *time + seconds : time; };
    return {add(day_first), add(month_first)};
  }
  /// Nothing if it is not a date in that order, or if the order matters and is not known.
  [[nodiscard]] std::optional<double> in(DateOrder order) const {
    if (order != DateOrder::detect) return order == DateOrder::day_first ? day_first : month_first;
    if (day_first && month_first && *day_first != *month_first) return std::nullopt;
    return day_first ? day_first : month_first;
  }
};

/// An epoch time in seconds. Its unit is the largest that does not put it after the year 5000.
inline double epoch_seconds(double time) {
  double unit = 1;
  while (unit < 1e9 && std::abs(time) >= 1e11 * unit) unit *= 1000;
  return time / unit;
}

/// Reads dates through the date library. Days and times of day recur, so each is parsed once.
class DateParser {
 public:
  explicit DateParser(DateOrder asked = DateOrder::detect) : asked_(asked) {
    stream_.imbue(std::locale::classic());
  }

  /// A date, with or without a time of day.
  Moment moment(std::string_view cell) {
    const std::size_t colon = cell.find(':');
    if (colon == npos) return day(cell);
    std::size_t start = colon;
    while (start > 0 && is_digit(cell[start - 1])) --start;
    const std::optional<double> seconds = clock(cell.substr(start));
    return seconds ? day(cell.substr(0, start)).plus(*seconds) : Moment{};
  }

  /// 20240131 or 20240131095026.
  Moment compact(std::string_view cell) {
    if (!all_digits(cell) || (cell.size() != 8 && cell.size() != 14)) return {};
    std::string spelled = text(cell.substr(0, 4), '-', cell.substr(4, 2), '-', cell.substr(6, 2));
    if (cell.size() > 8)
      spelled += text(' ', cell.substr(8, 2), ':', cell.substr(10, 2), ':', cell.substr(12));
    return moment(spelled);
  }

  /// A time of day, as seconds from midnight in UTC. Its seconds are a plain number, and are cut
  /// out: the rest then recurs, and date 3.0's %S uses an unset variable where it fails.
  std::optional<double> clock(std::string_view cell) {
    std::optional<double> seconds = 0;
    const std::size_t colon = cell.find_first_not_of("0123456789", cell.find(':') + 1);
    if (colon != npos && cell[colon] == ':') {
      const std::size_t end =
          std::min(cell.find_first_not_of("0123456789.", colon + 1), cell.size());
      seconds = exact_number(cell.substr(colon + 1, end - colon - 1));
      cell = minute_.assign(cell.substr(0, colon)).append(cell.substr(end));
    }
    const auto minute = clocks_.get(cell, [&] { return parse_clock(cell); }).day_first;
    if (!minute || !seconds || *seconds >= 61) return std::nullopt;
    return *minute + *seconds;
  }

 private:
  class Memo {
   public:
    template <class Parse>
    Moment get(std::string_view key, const Parse& parse) {
      if (key.size() > longest) return {};
      if (moments_.size() == most) *this = {};
      const Index index = keys_.intern(key);
      if (index == moments_.size()) moments_.push_back(parse());
      return moments_[index];
    }

   private:
    static constexpr std::size_t longest = 48;
    static constexpr std::size_t most = 100'000;
    IdTable<std::string> keys_;
    std::vector<Moment> moments_;
  };

  Moment day(std::string_view cell) {
    return days_.get(cell, [&] { return parse_day(cell); });
  }

  std::optional<double> parse(const std::string& cell, std::initializer_list<const char*> formats) {
    constexpr double year_1900 = -2'208'988'800;
    for (const char* format : formats) {
      stream_.clear();
      stream_.str(cell + '$');  // The mark proves that the format took the whole text.
      date::sys_seconds time{};
      date::from_stream(stream_, (std::string(format) + " $").c_str(), time);
      const auto seconds = static_cast<double>(time.time_since_epoch().count());
      if (!stream_.fail() && seconds >= year_1900) return seconds;
    }
    return std::nullopt;
  }

  Moment parse_day(std::string_view cell) {
    if (cell.ends_with('T')) cell.remove_suffix(1);
    std::string plain;
    std::size_t fields = 0;
    for (const char c : cell) {
      const bool in_field = is_digit(c) || is_letter(c);
      if (!in_field && std::string_view(" ,-./").find(c) == npos) return {};
      if (in_field && (plain.empty() || plain.back() == ' ')) ++fields;
      plain += in_field ? c : ' ';
    }
    if (fields < 3) return {};
    if (all_digits(plain.substr(0, 4)) || std::ranges::any_of(plain, is_letter)) {
      const auto time = parse(plain, {"%Y %m %d", "%Y %b %d", "%d %b %Y", "%b %d %Y", "%d %b %y",
                                      "%b %d %y", "%a %d %b %Y", "%a %b %d %Y"});
      return {time, time};
    }
    const auto day_first = parse(plain, {"%d %m %Y", "%d %m %y"});
    // Those who write points put the day first.
    if (cell.find('.') != npos && day_first && asked_ != DateOrder::month_first)
      return Moment::at(*day_first);
    return {day_first, parse(plain, {"%m %d %Y", "%m %d %y"})};
  }

  /// AM and PM are applied here: with libstdc++ 12, date's %p reads every time as AM.
  Moment parse_clock(std::string_view cell) {
    std::string plain;
    std::string half;
    for (std::size_t at = 0; at < cell.size();) {
      std::size_t end = at + 1;
      while (is_letter(cell[at]) && end < cell.size() && is_letter(cell[end])) ++end;
      const std::string_view word = cell.substr(at, end - at);
      const bool is_half = among(word, "AM PM am pm");
      if (is_half) half = lower_case(word);
      // A zone's letters are dropped: only an offset in digits says how far it is from UTC.
      const bool is_zone = std::ranges::all_of(word, is_upper);
      const bool is_wide_space = static_cast<unsigned char>(word[0]) > 127;
      if (word == "$") return {};
      plain += is_half || is_zone || is_wide_space ? " " : word;
      at = end;
    }
    const auto since_midnight = [&](const std::string& part,
                                    std::initializer_list<const char*> formats) {
      return parse("1970-01-01 " + part, formats);
    };
    // The offset is read as a time of its own: date 3.0's %z overflows on a minus without digits.
    const std::size_t sign = plain.find_first_of("+-");
    const auto time = since_midnight(plain.substr(0, sign), {"%F %R"});
    const auto offset =
        sign == npos ? 0 : since_midnight(plain.substr(sign + 1), {"%F %H", "%F %R", "%F %H%M"});
    if (!time || !offset) return {};
    const double utc = sign != npos && plain[sign] == '-' ? *time + *offset : *time - *offset;
    const double hour = exact_number(cell.substr(0, cell.find(':'))).value_or(0);
    const int halves = (half == "pm" && hour < 12 ? 1 : 0) - (half == "am" && hour == 12 ? 1 : 0);
    return Moment::at(utc + halves * seconds_a_day / 2);
  }

  DateOrder asked_;
  std::istringstream stream_;
  Memo days_;
  Memo clocks_;
  std::string minute_;
};

inline constexpr std::string_view date_order_advice =
    "give --date-order day-first or --date-order month-first";

}  // namespace detail

/// A date or an epoch time, spelled as in a log, in seconds since 1970: what LogOptions::since
/// takes for a log read by Events. Throws an Error if it is neither, or can be read in two ways.
inline double parse_time(std::string_view text, DateOrder order = DateOrder::detect) {
  text = detail::trimmed(text);
  detail::DateParser parser(order);
  detail::Moment moment = parser.compact(text);
  if (!moment.valid()) {
    detail::require(text.size() != 4 || !detail::all_digits(text) || text < "1900" || text > "2099",
                    '\'', text, "' could be a year or a number of seconds; write ", text,
                    "-01-01 or ", text, ".0");
    if (const auto number = detail::exact_number(text)) return detail::epoch_seconds(*number);
    moment = parser.moment(text);
  }
  if (const std::optional<double> seconds = moment.in(order)) return *seconds;
  const bool two_ways = moment.valid() && order == DateOrder::detect;
  detail::fail('\'', printable(text), two_ways ? "' can be read in two ways" : "' is not a date",
               "; write it like 2024-01-31");
}

}  // namespace shoprec::csv
