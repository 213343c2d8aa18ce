#include "console.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <system_error>

#include <shoprec/io/csv/output.hpp>

namespace cli {
namespace {

bool bar_is_shown = false;

void write_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

bool prints_to_terminal() {
  static const bool terminal = isatty(STDOUT_FILENO) != 0;
  return terminal;
}

void print(std::string_view text) {
  clear_progress();
  while (!text.empty()) {
    const ssize_t written = write(STDOUT_FILENO, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EPIPE) {
      throw ReaderLeft();
    } else if (errno == EAGAIN) {  // Some parents hand down a pipe that does not block.
      pollfd output{STDOUT_FILENO, POLLOUT, 0};
      poll(&output, 1, -1);
    } else if (errno != EINTR) {
      throw std::system_error(errno, std::generic_category(), "standard output cannot be written");
    }
  }
}

void note(std::string_view line) {
  clear_progress();
  write_error(shoprec::csv::printable(line) + '\n');
}

void note(const std::vector<std::string>& lines) {
  for (const std::string& line : lines) note(line);
}

void note_unknown(const std::vector<std::string>& ids, std::string_view where) {
  constexpr std::size_t most_named = 10;
  if (ids.empty()) return;
  std::string line = "shoprec: " + counted(ids.size(), "unknown item") + std::string(where);
  for (std::size_t at = 0; at < std::min(ids.size(), most_named); ++at)
    line += (at == 0 ? ": '" : ", '") + ids[at] + '\'';
  if (ids.size() > most_named) line += " and " + std::to_string(ids.size() - most_named) + " more";
  note(line);
}

bool show_progress(const shoprec::Progress& progress) {
  using Clock = std::chrono::steady_clock;
  constexpr std::size_t width = 24;
  static const bool terminal = isatty(STDERR_FILENO) != 0;
  static Clock::time_point drawn;
  if (!terminal || (bar_is_shown && Clock::now() - drawn < std::chrono::milliseconds(50)))
    return true;
  drawn = Clock::now();
  bar_is_shown = true;
  std::string bar(static_cast<std::size_t>(progress.done * width), '#');
  bar.resize(width, '.');
  write_error("\r[" + bar + "] " + fixed(100 * progress.done, 0) + "% " +
              std::string(progress.stage) + "\x1b[K");
  return true;
}

void clear_progress() {
  if (bar_is_shown) write_error("\r\x1b[K");
  bar_is_shown = false;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string fixed(double number, int decimals) {
  std::array<char, 400> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                       std::chars_format::fixed, decimals)
                             .ptr};
}

}  // namespace cli
