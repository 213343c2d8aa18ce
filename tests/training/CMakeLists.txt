if(SHOPREC_TEST_THREADS_ONLY)
  shoprec_add_test(training execution_test.cpp)
else()
  shoprec_add_test(training execution_test.cpp quality_test.cpp sources_test.cpp)
endif()
target_link_libraries(test_training PRIVATE test_small_shop)

if(NOT SHOPREC_TEST_PACKAGE)  # Only that suite may count on both compilers.
  return()
endif()
foreach(compiler g++ clang++-19)
  add_test(NAME wrong_types_${compiler}
    COMMAND "${CMAKE_COMMAND}" -DCOMPILER=${compiler} "-DSHOPREC=${PROJECT_SOURCE_DIR}/include"
            "-DEIGEN=$<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/wrong_types.cmake"
    WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
endforeach()
