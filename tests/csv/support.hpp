#pragma once

#include <doctest/doctest.h>

#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/io/csv.hpp>

namespace csv_test {

using Lines = std::vector<std::string>;
using shoprec::detail::text;

inline shoprec::csv::Products products_of(const std::string& file,
                                          const shoprec::csv::ProductOptions& options = {}) {
  std::istringstream stream(file);
  return shoprec::csv::Products({stream, "items.csv"}, options);
}

/// A log as read: each event's members that are not empty, joined by spaces.
struct Read {
  Lines events;
  shoprec::csv::Report report;
};

inline Read read(const std::string& file, const shoprec::csv::EventOptions& options = {},
                 const shoprec::csv::Products& products = {}) {
  std::istringstream stream(file);
  shoprec::csv::Events events({stream, "log.csv"}, products, options);
  Read out;
  for (const shoprec::csv::Event& event : events) {
    std::string line;
    const std::string time = event.time ? text('t', static_cast<long long>(*event.time)) : "";
    for (const std::string_view part :
         {event.session, event.user, event.item, {time}, event.kind}) {
      if (!part.empty()) line += text(line.empty() ? "" : " ", part);
    }
    for (const auto& [name, value] : event.feedback) line += text(' ', name, '=', value);
    out.events.push_back(line);
  }
  out.report = events.report();
  return out;
}

/// The message of the Error that `action` throws.
template <class Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const shoprec::Error& error) {
    return error.what();
  }
  return "no error";
}

inline std::string log_error(const std::string& file,
                             const shoprec::csv::EventOptions& options = {}) {
  return error_of([&] { read(file, options); });
}

inline std::string catalogue_error(const std::string& file) {
  return error_of([&] { products_of(file); });
}

inline std::string repeated(std::string_view piece, std::size_t times) {
  std::string out;
  for (std::size_t time = 0; time < times; ++time) out += piece;
  return out;
}

}  // namespace csv_test

#define CHECK_SAYS(message, part) \
  CHECK(doctest::String((message).c_str()) == doctest::Contains(part))

template <>
struct doctest::StringMaker<csv_test::Lines> {
  static String convert(const csv_test::Lines& lines) {
    std::string all;
    for (const std::string& line : lines) all += "\n  " + line;
    return all.c_str();
  }
};
