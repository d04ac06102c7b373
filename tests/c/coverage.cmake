# The test `coverage`: the core's tests take at least 95% of the core's branches.

# Each run of a test adds to the counts, so those of earlier runs go first.
set(counts ${core_sources})
list(TRANSFORM counts REPLACE "(.+)" "${PROJECT_BINARY_DIR}/CMakeFiles/tested.dir/\\1.gcda")
add_test(NAME coverage_reset COMMAND ${CMAKE_COMMAND} -E rm -f ${counts})
add_test(NAME coverage COMMAND ${NODE} ${CMAKE_CURRENT_LIST_DIR}/branch-coverage.js 95 ${counts})

set_tests_properties(coverage_reset PROPERTIES FIXTURES_SETUP no_counts)
set_tests_properties(${core_tests} PROPERTIES FIXTURES_REQUIRED no_counts FIXTURES_SETUP counts)
set_tests_properties(coverage PROPERTIES FIXTURES_REQUIRED counts)
