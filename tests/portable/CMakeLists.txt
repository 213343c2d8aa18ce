# The width of the kernels is one for a whole program, so the portable code is a program of its own.
add_executable(portable_lists lists.cpp)
target_link_libraries(portable_lists PRIVATE shoprec::store)
target_compile_definitions(portable_lists PRIVATE SHOPREC_MAX_LANES=4)

shoprec_add_test(portable portable_test.cpp)
target_link_libraries(test_portable PRIVATE test_small_shop)
target_compile_definitions(test_portable PRIVATE PORTABLE_LISTS="$<TARGET_FILE:portable_lists>")
add_dependencies(test_portable portable_lists)
