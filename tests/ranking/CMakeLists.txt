# The one unit that compiles the trainer. tests/training and tests/portable use it too.
add_library(test_small_shop STATIC small_shop.cpp)
target_link_libraries(test_small_shop PUBLIC test_settings)

if(SHOPREC_TEST_THREADS_ONLY)
  shoprec_add_test(ranking serving_test.cpp)
else()
  shoprec_add_test(ranking adding_test.cpp lists_test.cpp rules_test.cpp serving_test.cpp)
  # Apart, because it replaces operator new.
  shoprec_add_test(allocation allocation_test.cpp)
  target_link_libraries(test_allocation PRIVATE test_small_shop)
endif()
target_link_libraries(test_ranking PRIVATE test_small_shop)
