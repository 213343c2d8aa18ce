#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/ranking/selection.hpp>

/// The values of options. A wrong one throws a UsageError that names the flag.
namespace cli {

/// The number that is the whole of a text, or nothing.
template <class Number>
std::optional<Number> number_in(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// Decimal digits only.
std::uint64_t whole_number(std::string_view flag, std::string_view text, std::uint64_t least,
                           std::uint64_t most);

/// The place of a word among the choices.
std::size_t choice(std::string_view flag, std::string_view text,
                   const std::vector<std::string_view>& choices);

/// Adds `colour=red` or `price<=20`. Values given for one attribute are alternatives.
void add_condition(std::string_view text, std::vector<shoprec::AttributeFilter>& filters);

/// Reads `brand=2`.
shoprec::AttributeCap attribute_cap(std::string_view text);

}  // namespace cli
