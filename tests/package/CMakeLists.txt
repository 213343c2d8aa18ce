shoprec_add_test(layout layout_test.cpp)

find_package(Git REQUIRED)
set(work "${CMAKE_CURRENT_BINARY_DIR}")
set(prefix "${work}/prefix")

# A machine that has Eigen and nothing else.
set(only_eigen xxHashHeader LibCSV date Iconv CLI11 nlohmann_json doctest rapidcheck benchmark)
list(TRANSFORM only_eigen REPLACE ".+" "-DCMAKE_DISABLE_FIND_PACKAGE_\\0=ON")

# Configures and builds a CMake project, then installs it or runs one of its programs.
function(add_project_test name source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "INSTALL" "RUN;COMPILER" "OPTIONS;AFTER")
  if(NOT arg_COMPILER)
    set(arg_COMPILER "${CMAKE_CXX_COMPILER}")
  endif()
  if(arg_INSTALL)
    set(last_step "${CMAKE_COMMAND}" --install . --prefix "${prefix}")
  else()
    set(last_step "${work}/${name}/${arg_RUN}")
  endif()
  add_test(NAME package_${name}
    COMMAND "${CMAKE_CTEST_COMMAND}" --build-and-test "${source}" "${work}/${name}"
            --build-generator "${CMAKE_GENERATOR}"
            --build-options "-DCMAKE_CXX_COMPILER=${arg_COMPILER}"
                            "-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}"
                            "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wpedantic -Werror"
                            "-DCMAKE_PREFIX_PATH=${prefix}" ${arg_OPTIONS}
            --test-command ${last_step})
  set_tests_properties(package_${name} PROPERTIES
    FIXTURES_SETUP ${name} FIXTURES_REQUIRED "prepare;${arg_AFTER}")
endfunction()

add_test(NAME package_prepare
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DPREFIX=${prefix}"
          "-DREPOSITORY=${work}/repository" "-DCLONE=${work}/fetch_content"
          "-DGIT=${GIT_EXECUTABLE}" -P "${CMAKE_CURRENT_SOURCE_DIR}/prepare.cmake")
set_tests_properties(package_prepare PROPERTIES FIXTURES_SETUP prepare)

add_project_test(install "${PROJECT_SOURCE_DIR}" INSTALL OPTIONS ${only_eigen})

set(host "${CMAKE_CURRENT_SOURCE_DIR}/host")
add_project_test(find_package "${host}" RUN first_use AFTER install OPTIONS ${only_eigen})
add_project_test(fetch_content "${host}" RUN first_use
  OPTIONS ${only_eigen} "-DGIT_URL=file://${work}/repository")
add_project_test(add_subdirectory "${host}" RUN first_use
  OPTIONS ${only_eigen} "-DSUBDIRECTORY=${PROJECT_SOURCE_DIR}")

set(library "${PROJECT_SOURCE_DIR}/examples/exporting_library")
add_project_test(exporting_library "${library}" INSTALL AFTER install OPTIONS ${only_eigen})
add_project_test(exported_library "${library}/consumer" RUN consumer AFTER exporting_library
  OPTIONS ${only_eigen})

# These use the installed headers and ask for both components.
set(headers "${CMAKE_CURRENT_SOURCE_DIR}/headers")
add_project_test(headers_gcc "${headers}" RUN headers AFTER install COMPILER g++)
add_project_test(headers_clang "${headers}" RUN headers AFTER install COMPILER clang++-19)
add_project_test(missing_component "${headers}" RUN headers AFTER install
  OPTIONS -DCMAKE_DISABLE_FIND_PACKAGE_LibCSV=ON)
set_tests_properties(package_missing_component PROPERTIES
  PASS_REGULAR_EXPRESSION "component 'csv' is not available")
