#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace report {

/// Any bytes as a JSON string that is safe inside a script element.
std::string json_string(std::string_view text);
/// Any bytes as the text of an element or of a quoted attribute.
std::string escaped(std::string_view text);

/// A column's name with spaces for its underscores.
std::string spaced(std::string name);

/// A number for a program, to so many significant digits.
std::string number(double value, int digits = 4);
/// "12,345".
std::string whole(std::uint64_t value);
/// "0.25", "3.1" or "12,345".
std::string rounded(double value);
/// "3.1%" or "42%"; "0%" and "100%" only where they are exact.
std::string percent(double share);
/// "1 visit" or "2 visits".
std::string counted(std::uint64_t count, std::string_view noun);

/// `part / all`, or 0 of nothing.
inline double share(std::uint64_t part, std::uint64_t all) {
  return all == 0 ? 0 : static_cast<double>(part) / static_cast<double>(all);
}

/// The parts, one after another.
template <class... Parts>
std::string joined(const Parts&... parts) {
  std::string out;
  ((out += parts), ...);
  return out;
}

/// A paragraph of small print. The parts are HTML.
template <class... Parts>
std::string note(const Parts&... parts) {
  return joined("<p class='note'>", parts..., "</p>\n");
}

}  // namespace report
