cmake_minimum_required(VERSION 3.21...3.25)
project(shoprec VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Recommendations for a small shop, from the log it already has")

include(GNUInstallDirs)
include(cmake/Library.cmake)

option(SHOPREC_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})
if(SHOPREC_INSTALL)
  include(cmake/Install.cmake)
endif()

# A host's build ends here.
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Programs.cmake)
endif()
