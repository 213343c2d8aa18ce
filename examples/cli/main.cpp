#include <clocale>
#include <csignal>
#include <exception>
#include <new>
#include <string>

#include "commands.hpp"
#include "console.hpp"

int main(int argc, char** argv) {
  // A write that fails is then an error to handle, and not the end of the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::setlocale(LC_CTYPE, "C.UTF-8");  // For the widths of characters in tables.
  const auto complain = [](const std::string& cause) { cli::note("shoprec: " + cause); };
  try {
    cli::run_command_line({argv + 1, argv + argc});
  } catch (const cli::ReaderLeft&) {
    return 0;
  } catch (const cli::UsageError& error) {
    complain(error.what());
    cli::note("Run with --help for the options and examples.");
    return 2;
  } catch (const std::bad_alloc&) {
    complain("out of memory");
    return 1;
  } catch (const std::exception& error) {
    complain(error.what());
    return 1;
  }
}
