# Knows only bundles; shoprec, Eigen and C++20 come with it.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

find_package(bundles REQUIRED)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE bundles::bundles)
