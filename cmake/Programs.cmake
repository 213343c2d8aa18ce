# The tool, tests, examples, benchmarks and fuzzers. CMakePresets.json has the usual choices.

find_package(CLI11 QUIET)
find_package(nlohmann_json QUIET)
set(tool_can_be_built OFF)
if(CLI11_FOUND AND nlohmann_json_FOUND AND xxHashHeader_FOUND AND LibCSV_FOUND AND date_FOUND
   AND Iconv_FOUND)
  set(tool_can_be_built ON)
endif()

option(SHOPREC_BUILD_TOOL "Build the tool (needs CLI11, nlohmann-json, xxHash, libcsv and date)"
       ${tool_can_be_built})
option(SHOPREC_BUILD_TESTS "Build the tests (needs doctest and RapidCheck)" OFF)
option(SHOPREC_BUILD_EXAMPLES "Build the examples, and run them as tests" OFF)
option(SHOPREC_BUILD_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
option(SHOPREC_BUILD_FUZZERS "Build the fuzzers (needs clang's libFuzzer)" OFF)
option(SHOPREC_TEST_PACKAGE "Also test the package, by building hosts against it" ON)
# Their files share most instantiations. clang-tidy needs a command for each file, so not for lint.
option(SHOPREC_UNITY_BUILD "Compile the files of the tool, and of a test, several at a time" ON)
message(STATUS "shoprec: SHOPREC_BUILD_TOOL is ${SHOPREC_BUILD_TOOL}")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "")
endif()
enable_testing()

# Sets `out` to the names of the folders, beside the calling CMakeLists.txt, that hold a match.
function(shoprec_folders_with out pattern)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*/${pattern}")
  list(TRANSFORM files REPLACE "/.*" "")
  list(REMOVE_DUPLICATES files)
  set(${out} "${files}" PARENT_SCOPE)
endfunction()

add_subdirectory(examples)
if(SHOPREC_BUILD_TESTS OR SHOPREC_BUILD_FUZZERS)
  add_subdirectory(tests)
endif()
if(SHOPREC_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
