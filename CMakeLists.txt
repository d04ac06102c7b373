cmake_minimum_required(VERSION 3.21)
project(slicewise VERSION 0.1.0 LANGUAGES C)

option(SLICEWISE_TESTS "Build the C tests" OFF)
option(SLICEWISE_MODULES "Build the WebAssembly modules that JavaScript loads" OFF)
option(SLICEWISE_STRICT "Treat warnings as errors" OFF)
option(SLICEWISE_SANITIZE "Build under AddressSanitizer and UBSan" OFF)

include(src/cmake/targets.cmake)

set(core_sources
  src/scheduler/core.c
  src/scheduler/heap.c
  src/scheduler/host_requests.c
  src/scheduler/queues.c
  src/scheduler/ready_queue.c)

if(SLICEWISE_MODULES)
  slicewise_module(core ${core_sources} src/wasm/core_exports.c src/wasm/memory.c)
endif()

if(SLICEWISE_TESTS)
  slicewise_test(heap ${core_sources})
endif()
