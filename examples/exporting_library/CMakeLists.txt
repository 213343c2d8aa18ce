# A library that is built on an installed shoprec, and is itself found by find_package(bundles).
cmake_minimum_required(VERSION 3.21)
project(bundles VERSION 1.0 LANGUAGES CXX)

find_package(shoprec 0.1 REQUIRED)

add_library(bundles bundles.cpp)
target_include_directories(bundles PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>")
target_link_libraries(bundles PUBLIC shoprec::shoprec) # PUBLIC: bundles.hpp includes shoprec.

install(DIRECTORY include/ DESTINATION include)
install(TARGETS bundles EXPORT bundles-targets)
install(EXPORT bundles-targets NAMESPACE bundles:: DESTINATION lib/cmake/bundles)
install(FILES bundlesConfig.cmake DESTINATION lib/cmake/bundles)
