find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(report)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(shoprec_cli ${sources})
target_link_libraries(shoprec_cli PRIVATE
  shoprec::store shoprec::csv shoprec_report CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(shoprec_cli shoprec_report PROPERTIES UNITY_BUILD ${SHOPREC_UNITY_BUILD})
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS SHOPREC_VERSION="${PROJECT_VERSION}")
