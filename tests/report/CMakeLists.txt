if(NOT TARGET shoprec_report) # It is part of the tool.
  return()
endif()

find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

shoprec_add_test(report browser.cpp browser_test.cpp page_test.cpp shops.cpp)
target_link_libraries(test_report
  PRIVATE shoprec_report nlohmann_json::nlohmann_json PkgConfig::httplib)
