# The programs of tests/c that depend on what is hooked, built against an installed library.
cmake_minimum_required(VERSION 3.21)
project(hooked C)

find_package(slicewise REQUIRED)
set(tests ${CMAKE_CURRENT_SOURCE_DIR}/../../c)

add_executable(alone ${tests}/hooked_executable_test.c ${tests}/hook_lock_subject.c)
slicewise_auto_yield(alone)

# The executable reaches the hooked library only through a private link of another.
add_library(subject STATIC ${tests}/hook_lock_subject.c)
slicewise_auto_yield(subject)
file(CONFIGURE OUTPUT between.c CONTENT "int between;\n")
add_library(between STATIC ${PROJECT_BINARY_DIR}/between.c)
target_link_libraries(between PRIVATE subject)

add_executable(with_library ${tests}/hooked_executable_test.c)
target_compile_definitions(with_library PRIVATE WITH_LIBRARY)
target_link_libraries(with_library PRIVATE between)
slicewise_auto_yield(with_library)
