include(CMakeFindDependencyMacro)
find_dependency(shoprec 0.1)
include("${CMAKE_CURRENT_LIST_DIR}/bundles-targets.cmake")
