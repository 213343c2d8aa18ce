# A host that gets shoprec in one of three ways, and checks that nothing else comes with it.
cmake_minimum_required(VERSION 3.21)
project(host LANGUAGES CXX)

set(settings_before "${CMAKE_BUILD_TYPE}|${CMAKE_CXX_FLAGS}|${CMAKE_CXX_STANDARD}")
if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(shoprec GIT_REPOSITORY "${GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(shoprec)
elseif(SUBDIRECTORY)
  add_subdirectory("${SUBDIRECTORY}" shoprec)
else()
  find_package(shoprec 0.1 REQUIRED)
endif()

add_executable(first_use ../../../examples/first_use.cpp)
target_link_libraries(first_use PRIVATE shoprec::shoprec)

function(expect what actual expected)
  if(NOT "${actual}" STREQUAL "${expected}")
    message(FATAL_ERROR "${what}: '${actual}', not '${expected}'")
  endif()
endfunction()

function(expect_interface property expected)
  get_property(value TARGET shoprec::shoprec PROPERTY INTERFACE_${property})
  expect(${property} "${value}" "${expected}")
endfunction()

expect("The host's settings" "${CMAKE_BUILD_TYPE}|${CMAKE_CXX_FLAGS}|${CMAKE_CXX_STANDARD}"
       "${settings_before}")
expect_interface(COMPILE_FEATURES cxx_std_20)
expect_interface(LINK_LIBRARIES "Eigen3::Eigen;Threads::Threads")
expect_interface(COMPILE_OPTIONS "")
expect_interface(COMPILE_DEFINITIONS "")
expect_interface(LINK_OPTIONS "")

if(shoprec_SOURCE_DIR)
  get_property(folders DIRECTORY "${shoprec_SOURCE_DIR}" PROPERTY SUBDIRECTORIES)
  expect("Folders that a subproject builds" "${folders}" "")
  get_property(targets DIRECTORY "${shoprec_SOURCE_DIR}" PROPERTY BUILDSYSTEM_TARGETS)
  expect("Targets of a subproject" "${targets}" "shoprec_shoprec;shoprec_store;shoprec_csv")
endif()
