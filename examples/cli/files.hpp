#pragma once

#include <string>
#include <vector>

/// Checks on a command's files, made before any work is done. An empty path is no file.
namespace cli {

/// Throws if standard input is named twice.
void check_inputs(const std::vector<std::string>& inputs);

/// The same, and throws if the output is one of the inputs or cannot be written.
void check_files(const std::vector<std::string>& inputs, const std::string& output);

}  // namespace cli
