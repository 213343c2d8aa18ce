#include "report/plots.hpp"

#include <algorithm>

#include "report/text.hpp"

namespace report {
namespace {

std::string across(double share) { return number(100 * share) + '%'; }

double longest(const std::vector<Bar>& bars) {
  double most = 0;
  for (const Bar& bar : bars) most = std::max(most, bar.value);
  return most > 0 ? most : 1;
}

std::string text(std::string_view style, double x, double y, std::string_view words) {
  return joined("<text class='", style, "' x='", across(x), "' y='", number(y), "'>",
                escaped(words), "</text>");
}

std::string box(std::string_view style, double x, double y, double width, double height) {
  return joined("<rect class='", style, "' x='", across(x), "' y='", number(y), "' width='",
                across(width), "' height='", number(height), "' rx='2'/>");
}

/// A screen reader hears every figure.
std::string framed(std::string_view title, const std::vector<Bar>& bars, double height,
                   std::string_view shapes) {
  std::string spoken(title);
  for (const Bar& bar : bars) spoken += joined(". ", bar.label, ": ", bar.figure);
  return joined("<svg class='plot' role='img' width='100%' height='", number(height),
                "' aria-label='", escaped(spoken), "'>", shapes, "</svg>\n");
}

}  // namespace

std::string bar_plot(std::string_view title, const std::vector<Bar>& bars, double full) {
  if (full <= 0) full = longest(bars);
  std::string shapes;
  double top = 0;
  for (const Bar& bar : bars) {
    shapes += text("label", 0, top + 14, bar.label) + text("figure end", 1, top + 14, bar.figure);
    shapes += box("track", 0, top + 21, 1, 10);
    shapes += box(bar.muted ? "muted" : "bar", 0, top + 21, bar.value / full, 10);
    if (bar.range) {
      const auto [low, high] = *bar.range;
      shapes += box("range", low / full, top + 25, (high - low) / full, 2);
    }
    top += 42;
  }
  return framed(title, bars, std::max(top - 8, 0.0), shapes);
}

std::string column_plot(std::string_view title, const std::vector<Bar>& columns,
                        std::string_view axis) {
  constexpr double floor = 100;
  const double scale = (floor - 20) / longest(columns);
  const double width = share(1, columns.size());
  std::string shapes = box("track", 0, floor, 1, 1);
  double left = 0;
  for (const Bar& column : columns) {
    const double height = column.value > 0 ? std::max(column.value * scale, 1.0) : 0;
    shapes += box(column.muted ? "muted" : "bar", left + 0.12 * width, floor - height, 0.76 * width,
                  height);
    shapes += text("figure small middle", left + width / 2, floor - height - 6, column.figure);
    shapes += text("tick middle", left + width / 2, floor + 16, column.label);
    left += width;
  }
  return framed(title, columns, floor + 40, shapes + text("tick middle", 0.5, floor + 35, axis));
}

}  // namespace report
