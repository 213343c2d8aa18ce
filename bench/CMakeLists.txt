# One executable, so that one run gives one JSON document.
find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_executable(shoprec_bench ${sources})
target_include_directories(shoprec_bench PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(shoprec_bench PRIVATE
  shoprec::shoprec shoprec::store shoprec::csv benchmark::benchmark_main)
set_target_properties(shoprec_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
