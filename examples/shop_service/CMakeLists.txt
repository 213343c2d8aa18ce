find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

add_library(example_service STATIC service.cpp)
target_link_libraries(example_service
  PUBLIC shoprec::store PkgConfig::httplib nlohmann_json::nlohmann_json)

add_executable(shop_service main.cpp)
target_link_libraries(shop_service PRIVATE example_service)

add_executable(shop_service_test test.cpp)
target_link_libraries(shop_service_test PRIVATE example_service)
add_test(NAME example_shop_service COMMAND shop_service_test)
