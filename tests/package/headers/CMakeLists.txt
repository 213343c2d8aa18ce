# Compiles each installed header alone, and links them all with a unit that includes every one.
cmake_minimum_required(VERSION 3.21)
project(headers LANGUAGES CXX)

set(CMAKE_CXX_EXTENSIONS OFF)
find_package(shoprec REQUIRED COMPONENTS store csv)

# An imported target's headers count as the system's, which would hide their warnings.
get_target_property(folder shoprec::shoprec INTERFACE_INCLUDE_DIRECTORIES)
set_property(TARGET shoprec::shoprec PROPERTY INTERFACE_INCLUDE_DIRECTORIES "")

file(GLOB_RECURSE headers RELATIVE "${folder}" "${folder}/shoprec/*.hpp")
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT "${header}.cpp" CONTENT "#include <${header}>\n")
  list(APPEND units "${PROJECT_BINARY_DIR}/${header}.cpp")
  string(APPEND includes "#include <${header}>\n")
endforeach()
file(CONFIGURE OUTPUT all.cpp CONTENT "${includes}int main() {}\n")

add_executable(headers "${PROJECT_BINARY_DIR}/all.cpp" ${units})
target_include_directories(headers PRIVATE "${folder}")
target_link_libraries(headers PRIVATE shoprec::shoprec shoprec::store shoprec::csv)

# ctest runs other tests beside this one.
set_property(GLOBAL PROPERTY JOB_POOLS one=1)
set_target_properties(headers PROPERTIES JOB_POOL_COMPILE one)
