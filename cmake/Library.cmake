# The library's three targets. They carry C++20 and their dependencies, and no compiler flag.

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}/modules")

function(shoprec_add_library name)
  add_library(shoprec_${name} INTERFACE)
  add_library(shoprec::${name} ALIAS shoprec_${name})
  set_target_properties(shoprec_${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(shoprec_${name} INTERFACE ${ARGN})
endfunction()

if(NOT TARGET Eigen3::Eigen) # A host may have fetched its own.
  find_package(Eigen3 REQUIRED NO_MODULE)
  if(Eigen3_VERSION VERSION_LESS 3.4)
    message(FATAL_ERROR "shoprec needs Eigen 3.4 or later, not ${Eigen3_VERSION}")
  endif()
endif()
find_package(Threads REQUIRED)
shoprec_add_library(shoprec Eigen3::Eigen Threads::Threads)
target_compile_features(shoprec_shoprec INTERFACE cxx_std_20)
target_include_directories(shoprec_shoprec INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

# A missing dependency of these two stops only a build that links them.
find_package(xxHashHeader QUIET)
shoprec_add_library(store shoprec::shoprec xxHashHeader::xxHashHeader)

find_package(LibCSV QUIET)
find_package(date QUIET)
find_package(Iconv QUIET) # Part of glibc and musl; a library of its own on macOS.
shoprec_add_library(csv shoprec::shoprec LibCSV::LibCSV date::date Iconv::Iconv)
