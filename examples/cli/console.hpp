#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/core/execution.hpp>

/// Standard output holds a command's result. Everything else goes to standard error.
namespace cli {

/// Thrown when nobody reads standard output any more, as after `| head`. That is no failure.
struct ReaderLeft {};

/// Whether standard output is a terminal.
bool prints_to_terminal();

/// Writes to standard output, unbuffered. Throws if it cannot.
void print(std::string_view text);

/// Writes a line to standard error, with its control characters spelled out.
void note(std::string_view line);
/// The same for several lines.
void note(const std::vector<std::string>& lines);

/// Names the first few of the distinct ids that a model does not know.
void note_unknown(const std::vector<std::string>& ids, std::string_view where);

/// Draws a bar if standard error is a terminal, and never cancels.
bool show_progress(const shoprec::Progress& progress);
/// Takes the bar away. Printing and notes do that too.
void clear_progress();

/// "1 row", "2 rows".
std::string counted(std::uint64_t count, std::string_view noun);
/// A number with this many decimals.
std::string fixed(double number, int decimals);

}  // namespace cli
