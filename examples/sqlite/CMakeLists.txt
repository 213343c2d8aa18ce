find_package(SQLite3 REQUIRED)
add_executable(example_sqlite main.cpp)
target_link_libraries(example_sqlite PRIVATE shoprec::shoprec SQLite::SQLite3)

add_test(NAME example_sqlite COMMAND example_sqlite)
set_tests_properties(example_sqlite PROPERTIES PASS_REGULAR_EXPRESSION
  "^(CUP [12] (MUG|EARL'S TEA)\n)+EARL'S TEA 1 MUG\nEARL'S TEA 2 CUP\nMUG 1 EARL'S TEA\nMUG 2 CUP\n$")
