#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

#include <shoprec/core/error.hpp>
#include <shoprec/io/csv/cells.hpp>

namespace shoprec::csv {
namespace detail {

/// The length of the control character with which a text begins, or 0.
inline std::size_t control_bytes(std::string_view text) {
  const auto byte = [&](std::size_t at) {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
  };
  if (byte(0) < 0x20 || byte(0) == 0x7f) return 1;
  if (byte(0) == 0xc2 && byte(1) >= 0x80 && byte(1) <= 0x9f) return 2;
  const bool embeds = byte(1) == 0x80 && byte(2) >= 0xa8 && byte(2) <= 0xae;    // U+2028 on
  const bool isolates = byte(1) == 0x81 && byte(2) >= 0xa6 && byte(2) <= 0xa9;  // U+2066 on
  return byte(0) == 0xe2 && (embeds || isolates) ? 3 : 0;
}

}  // namespace detail

/// Appends a text as one cell of a comma-separated row, without the comma. It is quoted where it
/// must be, and gets an apostrophe where a spreadsheet would take it for a formula. The readers
/// take that apostrophe off again.
inline void append_cell(std::string& out, std::string_view text) {
  // A spreadsheet set to another separator must not find a new cell, and so a formula, inside.
  const bool quoted = std::ranges::any_of(
      text, [](char c) { return c == ',' || c == '"' || c == ';' || (c >= '\t' && c <= '\r'); });
  if (quoted) out += '"';
  if (detail::needs_apostrophe(text)) out += '\'';
  if (!quoted) {
    out += text;
    return;
  }
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

/// Appends a number as one cell, in the fewest digits that read back as the same number.
template <class Number>
  requires std::integral<Number> || std::floating_point<Number>
void append_cell(std::string& out, Number number) {
  shoprec::detail::append_text(out, number);
}

/// Appends texts and numbers as one row, with its line end.
template <class... Cells>
  requires(sizeof...(Cells) > 0)
void append_row(std::string& out, const Cells&... cells) {
  ((append_cell(out, cells), out += ','), ...);
  out.back() = '\n';
}

/// UTF-8 text that cannot steer a terminal: each byte of a control character, or of a mark that
/// turns the direction of writing, is written as `\x1b`.
inline std::string printable(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string out;
  while (!text.empty()) {
    const std::size_t control = detail::control_bytes(text);
    if (control == 0) out += text.front();
    for (const char c : text.substr(0, control)) {
      const auto byte = static_cast<unsigned char>(c);
      out += {'\\', 'x', hex[byte / hex.size()], hex[byte % hex.size()]};
    }
    text.remove_prefix(std::max<std::size_t>(control, 1));
  }
  return out;
}

}  // namespace shoprec::csv
