#include "files.hpp"

#include <algorithm>
#include <filesystem>
#include <ostream>
#include <system_error>

#include <shoprec/io/store/replace_file.hpp>

#include "commands.hpp"

namespace cli {

namespace fs = std::filesystem;

void check_inputs(const std::vector<std::string>& inputs) {
  if (std::ranges::count(inputs, "-") > 1)
    throw UsageError("standard input, '-', can stand for only one file");
}

void check_files(const std::vector<std::string>& inputs, const std::string& output) {
  check_inputs(inputs);
  if (output == "-") throw UsageError("-o needs a file's name, not '-'");
  std::error_code absent;
  for (const std::string& input : inputs) {
    if (fs::equivalent(input == "-" ? "/dev/stdin" : input, output, absent))
      throw UsageError(output + " is an input, and would be overwritten; give -o another name");
  }
  if (fs::is_fifo(output, absent)) return;  // Its reader would take a trial for the whole.
  // Permissions do not tell of a read-only file system. Beginning to write does.
  struct Begun {};
  try {
    shoprec::store::replace_file(output, [](std::ostream&) { throw Begun(); });
  } catch (const Begun&) {
    return;
  }
}

}  // namespace cli
