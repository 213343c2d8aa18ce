if(TARGET shoprec_cli)
  find_package(nlohmann_json REQUIRED)
  shoprec_add_test(cli ${sources})
  add_dependencies(test_cli shoprec_cli)
  target_link_libraries(test_cli PRIVATE nlohmann_json::nlohmann_json)
  target_compile_definitions(test_cli PRIVATE
    SHOPREC_TOOL="$<TARGET_FILE:shoprec_cli>" SHOPREC_VERSION="${PROJECT_VERSION}")
endif()
