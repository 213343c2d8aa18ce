#include "option_values.hpp"

#include <strings.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

#include "commands.hpp"

namespace cli {
namespace {

[[noreturn]] void refuse(std::string_view flag, const std::string& wanted, std::string_view text) {
  throw UsageError(std::string(flag) + " takes " + wanted + ", not '" + std::string(text) + '\'');
}

std::string stripped(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(' ') + 1));
}

}  // namespace

std::uint64_t whole_number(std::string_view flag, std::string_view text, std::uint64_t least,
                           std::uint64_t most) {
  const auto number = number_in<std::uint64_t>(text);
  if (number && *number >= least && *number <= most) return *number;
  const bool open = most == std::numeric_limits<std::uint64_t>::max();
  refuse(flag,
         "a whole number from " + std::to_string(least) +
             (open ? " up" : " to " + std::to_string(most)),
         text);
}

std::size_t choice(std::string_view flag, std::string_view text,
                   const std::vector<std::string_view>& choices) {
  std::string wanted;
  for (std::size_t at = 0; at < choices.size(); ++at) {
    if (choices[at] == text) return at;
    if (at > 0) wanted += at + 1 < choices.size() ? ", " : " or ";
    wanted += choices[at];
  }
  refuse(flag, wanted, text);
}

void add_condition(std::string_view text, std::vector<shoprec::AttributeFilter>& filters) {
  const std::size_t at = text.find_first_of("<>=");
  const std::string name = stripped(text.substr(0, at));
  const std::string wanted = "NAME=VALUE, or a bound such as 'price<=20'";
  if (at == std::string_view::npos || name.empty() || name.back() == '!')
    refuse("--where", wanted, text);
  const bool inclusive = text.substr(at + 1).starts_with('=');
  const std::string value = stripped(text.substr(at + (inclusive ? 2 : 1)));
  if (value.empty()) refuse("--where", wanted, text);
  if (text[at] == '=') {
    const auto same = std::ranges::find_if(filters, [&](const shoprec::AttributeFilter& filter) {
      return !filter.any_of.empty() && strcasecmp(filter.name.c_str(), name.c_str()) == 0;
    });
    if (same == filters.end()) return filters.push_back({.name = name, .any_of = {value}});
    return same->any_of.push_back(value);
  }
  const auto bound = number_in<double>(value);
  if (!bound || !std::isfinite(*bound)) refuse("--where", "a number as a bound", value);
  const bool upper = text[at] == '<';
  filters.push_back({.name = name});
  (upper ? filters.back().at_most : filters.back().at_least) =
      inclusive ? *bound : std::nextafter(*bound, upper ? -HUGE_VAL : HUGE_VAL);
}

shoprec::AttributeCap attribute_cap(std::string_view text) {
  const std::size_t at = text.rfind('=');
  if (at == std::string_view::npos || at == 0) refuse("--at-most", "NAME=N", text);
  return {stripped(text.substr(0, at)), whole_number("--at-most", stripped(text.substr(at + 1)), 1,
                                                     std::numeric_limits<std::uint64_t>::max())};
}

}  // namespace cli
