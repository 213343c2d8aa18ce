shoprec_folders_with(projects CMakeLists.txt)

# cli/ defines the executable shoprec_cli.
if(SHOPREC_BUILD_TOOL AND "cli" IN_LIST projects)
  add_subdirectory(cli)
  set_target_properties(shoprec_cli PROPERTIES
    OUTPUT_NAME shoprec RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  if(SHOPREC_INSTALL)
    install(TARGETS shoprec_cli OPTIONAL)
  endif()
endif()

if(NOT SHOPREC_BUILD_EXAMPLES)
  return()
endif()

# Each file here is a program that takes no arguments and exits 0.
file(GLOB programs CONFIGURE_DEPENDS *.cpp)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_executable(example_${name} "${program}")
  target_link_libraries(example_${name} PRIVATE shoprec::shoprec shoprec::store shoprec::csv)
  add_test(NAME example_${name} COMMAND example_${name})
endforeach()

# exporting_library/ needs an installed shoprec, so tests/package builds it. This target only
# tells clang-tidy and editors how.
add_library(example_bundles OBJECT EXCLUDE_FROM_ALL
  exporting_library/bundles.cpp exporting_library/consumer/main.cpp)
target_include_directories(example_bundles PRIVATE exporting_library/include)
target_link_libraries(example_bundles PRIVATE shoprec::shoprec)

list(REMOVE_ITEM projects cli exporting_library)
foreach(project IN LISTS projects)
  add_subdirectory(${project})
endforeach()
