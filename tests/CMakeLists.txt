# What every test and fuzzer is compiled with.
add_library(test_settings INTERFACE)
target_link_libraries(test_settings INTERFACE shoprec::shoprec shoprec::store shoprec::csv)
target_include_directories(test_settings INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH beside_checkout)
target_compile_definitions(test_settings INTERFACE
  SHOPREC_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  SHOPREC_SHARED_DIR="${beside_checkout}/shared") # Real logs; a test skips without them.

if(SHOPREC_BUILD_FUZZERS)
  file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
  foreach(fuzzer IN LISTS fuzzers)
    cmake_path(GET fuzzer STEM name)
    add_executable(fuzz_${name} "${fuzzer}")
    target_link_libraries(fuzz_${name} PRIVATE test_settings)
    target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()

if(NOT SHOPREC_BUILD_TESTS)
  return()
endif()

find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
option(SHOPREC_TEST_THREADS_ONLY "Build and run only the doctest suite named threads" OFF)

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC test_settings doctest::doctest rapidcheck)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

# Builds the sources as the doctest executable test_NAME, which ctest runs. A folder that needs
# more calls this from a CMakeLists.txt of its own.
function(shoprec_add_test name)
  add_executable(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE test_main)
  set_target_properties(test_${name} PROPERTIES UNITY_BUILD ${SHOPREC_UNITY_BUILD})
  add_test(NAME ${name} COMMAND test_${name}
           $<$<BOOL:${SHOPREC_TEST_THREADS_ONLY}>:--test-suite=threads> COMMAND_EXPAND_LISTS)
endfunction()

shoprec_folders_with(folders *)
list(REMOVE_ITEM folders fuzz)
if(NOT SHOPREC_TEST_PACKAGE)
  list(REMOVE_ITEM folders package)
endif()

foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(SHOPREC_TEST_THREADS_ONLY)
    set(runs_threads FALSE)
    foreach(source IN LISTS sources)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
      file(STRINGS "${source}" marks REGEX "(test_suite|TEST_SUITE[A-Z_]*)\\(\"threads\"")
      if(marks)
        set(runs_threads TRUE)
      elseif(source MATCHES "_test\\.cpp$")  # The folder's fixtures stay.
        list(REMOVE_ITEM sources "${source}")
      endif()
    endforeach()
    if(NOT runs_threads)
      continue()
    endif()
  endif()
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  elseif(sources)
    shoprec_add_test(${folder} ${sources})
  endif()
endforeach()
