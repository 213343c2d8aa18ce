# find_package(shoprec [COMPONENTS store csv])
#
#   shoprec::shoprec   needs Eigen and Threads
#   shoprec::store     model files; also needs xxHash's header
#   shoprec::csv       also needs libcsv, Howard Hinnant's date and iconv
#
# A component is defined where its dependencies are found. It is an error only if it was asked for.

include(CMakeFindDependencyMacro)
if(NOT TARGET Eigen3::Eigen)
  find_dependency(Eigen3 NO_MODULE)
endif()
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/shoprec-targets.cmake")

function(_shoprec_load_component component)
  list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/modules")
  foreach(dependency IN LISTS ARGN)
    find_package(${dependency} QUIET)
    if(NOT ${dependency}_FOUND)
      set(shoprec_${component}_FOUND FALSE PARENT_SCOPE)
      return()
    endif()
  endforeach()
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${component}-targets.cmake")
  set(shoprec_${component}_FOUND TRUE PARENT_SCOPE)
endfunction()

set(shoprec_shoprec_FOUND TRUE)
_shoprec_load_component(store xxHashHeader)
_shoprec_load_component(csv LibCSV date Iconv)

foreach(_shoprec_component IN LISTS shoprec_FIND_COMPONENTS)
  if(shoprec_FIND_REQUIRED_${_shoprec_component} AND NOT shoprec_${_shoprec_component}_FOUND)
    set(shoprec_FOUND FALSE)
    string(CONCAT shoprec_NOT_FOUND_MESSAGE
      "The component '${_shoprec_component}' is not available. 'store' needs xxHash "
      "(libxxhash-dev); 'csv' needs libcsv (libcsv-dev), date (libhowardhinnant-date-dev) "
      "and iconv.")
  endif()
endforeach()
unset(_shoprec_component)
