find_package(nlohmann_json REQUIRED)

# The page's files are embedded while configuring, so that clang-tidy needs no build.
foreach(kind IN ITEMS html css js)
  file(READ page.${kind} ${kind})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.${kind})
endforeach()

# The page's policy lets one script run, named by its SHA-256 in base64.
string(SHA256 digest "${js}")
string(APPEND digest 00)
set(js_hash "")
foreach(place RANGE 42)
  math(EXPR at "${place} / 2 * 3")
  string(SUBSTRING ${digest} ${at} 3 twelve_bits)
  math(EXPR digit "0x${twelve_bits} >> (1 - ${place} % 2) * 6 & 63")
  string(SUBSTRING ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/ ${digit} 1 digit)
  string(APPEND js_hash ${digit})
endforeach()
configure_file(assets.hpp.in generated/report/assets.hpp @ONLY)

add_library(shoprec_report STATIC
  advice.cpp details.cpp plots.cpp products.cpp report.cpp summary.cpp text.cpp)
target_include_directories(shoprec_report
  PUBLIC .. PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(shoprec_report PUBLIC shoprec::shoprec PRIVATE nlohmann_json::nlohmann_json)
