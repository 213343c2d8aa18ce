#include "report/report.hpp"

#include <ostream>
#include <string>

#include <shoprec/io/store/replace_file.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "files.hpp"
#include "lists.hpp"

namespace cli {

void run(const Report& command) {
  check_files({command.model}, command.output);
  const std::string page = report_page(load_model(command.model));
  shoprec::store::replace_file(command.output, [&](std::ostream& out) { out << page; });
  note("Wrote " + command.output);
}

}  // namespace cli
