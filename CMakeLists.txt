cmake_minimum_required(VERSION 3.21)
project(slicewise VERSION 0.1.0 LANGUAGES C)

option(SLICEWISE_TESTS "Build the C tests" OFF)
option(SLICEWISE_MODULES "Build the WebAssembly modules that JavaScript loads" OFF)
option(SLICEWISE_STRICT "Treat warnings as errors" OFF)
option(SLICEWISE_SANITIZE "Build under AddressSanitizer and UBSan" OFF)
option(SLICEWISE_FUZZ "With the tests, build the fuzzer, which needs clang" OFF)
option(SLICEWISE_COVERAGE "With the tests, measure the core's branch coverage, which needs GCC" OFF)
option(SLICEWISE_INSTALL "Install the C library" ${PROJECT_IS_TOP_LEVEL})

include(src/cmake/targets.cmake)
include(src/cmake/library.cmake)

include(src/scheduler/sources.cmake)
include(src/lanes/sources.cmake)
include(src/library/sources.cmake)
include(src/rewriter/sources.cmake)

# The hosts need a libc, which plain clang lacks.
if(NOT CMAKE_C_COMPILER_TARGET STREQUAL "wasm32")
  slicewise_library(${library_sources})
  if(SLICEWISE_INSTALL)
    slicewise_install()
  endif()
endif()

if(SLICEWISE_MODULES)
  slicewise_module(core ${core_sources} src/wasm/core_exports.c src/wasm/memory.c)
  slicewise_module(lanes ${lanes_sources} src/wasm/lanes.c src/wasm/arena.c src/wasm/memory.c)
  slicewise_module(rewriter ${rewriter_sources}
    src/wasm/rewriter.c src/wasm/arena.c src/wasm/memory.c)
  # It reads every byte of a module, and only its own entry's users download it.
  target_compile_options(rewriter_module PRIVATE -O2)
  # For the page's figures only.
  slicewise_module(inspect ${core_sources}
    src/wasm/core_exports.c src/wasm/inspect_exports.c src/wasm/memory.c)
  target_compile_definitions(inspect_module PRIVATE SW_INSPECT)
endif()

if(SLICEWISE_TESTS)
  enable_testing()
  include(tests/c/tests.cmake)
  add_executable(native_bench EXCLUDE_FROM_ALL tests/bench/native.c ${core_sources})
  slicewise_defaults(native_bench)
endif()

if(SLICEWISE_MODULES AND EMSCRIPTEN)
  include(src/cmake/programs.cmake)
endif()
