# The C tests, as CTest runs them: `ctest --preset native`, or sanitize, coverage or wasi.

# All of the project's C, compiled once for every test to link to.
add_library(tested STATIC ${library_sources} ${lanes_sources} ${rewriter_sources})
slicewise_defaults(tested)
if(SLICEWISE_COVERAGE)
  # No test can take the failing branch of an assertion.
  target_compile_options(tested PRIVATE -DNDEBUG -O0 --coverage)
  target_link_options(tested INTERFACE --coverage)
else()
  target_compile_options(tested PRIVATE -UNDEBUG)
endif()

if(SLICEWISE_COVERAGE OR WASI)
  find_program(NODE node REQUIRED)
endif()
if(WASI)
  set(CMAKE_CROSSCOMPILING_EMULATOR ${NODE} --no-warnings ${CMAKE_CURRENT_LIST_DIR}/run-wasi.js)
endif()

# The test <name>, from tests/c/<name>_test.c and any further sources. Its target is <name>_test.
function(slicewise_test name)
  add_executable(${name}_test tests/c/${name}_test.c ${ARGN})
  slicewise_defaults(${name}_test)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
  target_compile_options(${name}_test PRIVATE -UNDEBUG)
  target_link_libraries(${name}_test PRIVATE tested)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

# The names of the tests whose files match a pattern.
function(slicewise_find_tests result pattern)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests/c
    tests/c/${pattern}_test.c)
  list(TRANSFORM files REPLACE "_test\\.c$" "")
  set(${result} ${files} PARENT_SCOPE)
endfunction()

slicewise_find_tests(core_tests "core*")
list(APPEND core_tests heap pace)
foreach(name IN LISTS core_tests)
  slicewise_test(${name})
endforeach()

if(SLICEWISE_COVERAGE)
  include(tests/c/coverage.cmake)
  return()
endif()

slicewise_find_tests(lanes_tests "lane*")
foreach(name IN LISTS lanes_tests ITEMS tree roots)
  slicewise_test(${name})
endforeach()

include(tests/c/library.cmake)

# Twelve million tasks take seconds, so only the build that can see an overflow in the core's
# arithmetic queues them. tests/project/task-limit.test.js queues them in the shipped wasm.
if(SLICEWISE_SANITIZE)
  slicewise_test(task_limit ${core_sources})
  target_compile_options(task_limit_test PRIVATE -O1)
endif()

if(SLICEWISE_FUZZ)
  include(tests/fuzz/fuzz.cmake)
endif()
