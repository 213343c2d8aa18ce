# Passes wrong types to fit. Each must give one error, which names what is missing, and the first
# must stand in the first lines.
file(WRITE "wrong_types_${COMPILER}.cpp" [[
#include <shoprec/fit.hpp>
struct Line { int session, item; };
struct NoItem { int session, sku; };
struct NoSession { int order, item; };
struct NoAttributes { int item, price; };
void a() { (void)shoprec::fit(std::vector<NoItem>()); }
void b() { (void)shoprec::fit(std::vector<NoSession>()); }
void c() { (void)shoprec::fit(std::vector<Line>(), std::vector<NoAttributes>()); }
]])
execute_process(
  COMMAND "${COMPILER}" -std=c++20 -fsyntax-only "-I${SHOPREC}" "-I${EIGEN}" "wrong_types_${COMPILER}.cpp"
  ERROR_VARIABLE output)

string(REPEAT "[^\n]*\n" 8 eight_lines)
string(REGEX MATCH "^${eight_lines}" first_lines "${output}")
if(NOT first_lines MATCHES "an event needs a member `item`")
  message(FATAL_ERROR "The first lines do not name the missing member:\n${output}")
endif()

string(REGEX MATCHALL "error: [^\n]*" errors "${output}")
list(TRANSFORM errors REPLACE ".*needs a member `([a-z]+)`.*" "\\1")
list(SORT errors)
if(NOT errors STREQUAL "attributes;item;session")
  message(FATAL_ERROR "Expected one error for each missing member:\n${output}")
endif()
