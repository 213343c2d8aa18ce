# Finds xxhash.h, for use without xxHash's library. Defines xxHashHeader::xxHashHeader.

find_path(xxHashHeader_INCLUDE_DIR xxhash.h)
mark_as_advanced(xxHashHeader_INCLUDE_DIR)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(xxHashHeader REQUIRED_VARS xxHashHeader_INCLUDE_DIR)

if(xxHashHeader_FOUND AND NOT TARGET xxHashHeader::xxHashHeader)
  add_library(xxHashHeader::xxHashHeader INTERFACE IMPORTED)
  target_include_directories(xxHashHeader::xxHashHeader INTERFACE "${xxHashHeader_INCLUDE_DIR}")
endif()
