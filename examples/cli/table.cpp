#include "table.hpp"

#include <algorithm>
#include <cstdlib>
#include <cwchar>
#include <utility>

#include <shoprec/io/csv/output.hpp>

#include "console.hpp"

namespace cli {
namespace {

/// The terminal's columns that a text fills: two for a Chinese character, none for an accent.
std::size_t width_of(const std::string& text) {
  std::wstring wide(text.size(), L'\0');
  std::mbstowcs(wide.data(), text.c_str(), wide.size());
  const int width = wcswidth(wide.data(), wide.size());
  return width < 0 ? text.size() : static_cast<std::size_t>(width);
}

}  // namespace

Table::Table(std::string alignment, Row header)
    : alignment_(std::move(alignment)), widths_(alignment_.size()) {
  if (!header.empty()) add(std::move(header));
}

void Table::add(Row row) {
  for (std::size_t column = 0; column < row.size(); ++column) {
    row[column] = shoprec::csv::printable(row[column]);
    if (row.size() > 1) widths_[column] = std::max(widths_[column], width_of(row[column]));
  }
  rows_.push_back(std::move(row));
}

void Table::flush() {
  std::string text;
  for (const Row& row : std::exchange(rows_, {})) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string gap(row.size() > 1 ? widths_[column] - width_of(row[column]) : 0, ' ');
      text += (alignment_[column] == '>' ? gap + row[column] : row[column] + gap) + "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  print(text);
}

}  // namespace cli
