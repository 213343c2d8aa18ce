#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// Inline SVG. Widths are percentages and there is no viewBox, so a plot fits any screen while its
/// text keeps the page's size.
namespace report {

/// One bar or column. The texts are plain, not HTML.
struct Bar {
  std::string label{};                               ///< What it stands for.
  double value = 0;                                  ///< Its length, 0 or more.
  std::string figure{};                              ///< The value as it is printed.
  bool muted = false;                                ///< Whether it is there for comparison.
  std::optional<std::pair<double, double>> range{};  ///< Its uncertainty; only bars show it.
};

/// Bars under their labels. The full width stands for `full`, or else for the longest.
std::string bar_plot(std::string_view title, const std::vector<Bar>& bars, double full = 0);

/// Columns over short labels and the name of the axis.
std::string column_plot(std::string_view title, const std::vector<Bar>& columns,
                        std::string_view axis);

}  // namespace report
