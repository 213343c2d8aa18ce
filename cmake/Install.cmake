# The headers and the CMake package, with an export set for each component.

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/shoprec")

install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/shoprec" TYPE INCLUDE)
foreach(component IN ITEMS shoprec store csv)
  install(TARGETS shoprec_${component} EXPORT ${component}-targets)
  install(EXPORT ${component}-targets NAMESPACE shoprec:: DESTINATION "${package_folder}")
endforeach()

write_basic_package_version_file("${PROJECT_BINARY_DIR}/shoprecConfigVersion.cmake"
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES "${CMAKE_CURRENT_LIST_DIR}/shoprecConfig.cmake"
              "${PROJECT_BINARY_DIR}/shoprecConfigVersion.cmake"
        DESTINATION "${package_folder}")
install(DIRECTORY "${CMAKE_CURRENT_LIST_DIR}/modules" DESTINATION "${package_folder}")
