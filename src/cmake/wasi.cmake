# The wasi-sdk bundle where WASI_SDK_PATH names one; otherwise its parts, as Debian packages them.
# The target wasm32-wasi was renamed to wasm32-wasip1. Newer compilers warn of the old name, which
# is an error in a strict build, and older C libraries have only the old name.
if(NOT "$ENV{WASI_SDK_PATH}" STREQUAL "")
  if(EXISTS "$ENV{WASI_SDK_PATH}/share/cmake/wasi-sdk-p1.cmake")
    include("$ENV{WASI_SDK_PATH}/share/cmake/wasi-sdk-p1.cmake")
  else()
    include("$ENV{WASI_SDK_PATH}/share/cmake/wasi-sdk.cmake")
  endif()
else()
  set(CMAKE_SYSTEM_NAME Generic)
  set(CMAKE_SYSTEM_PROCESSOR wasm32)
  set(WASI 1)
  find_program(CMAKE_C_COMPILER NAMES clang-19 clang REQUIRED)
  # The compiler answers with a whole path only when it has the file.
  execute_process(COMMAND ${CMAKE_C_COMPILER} --target=wasm32-wasip1 -print-file-name=crt1.o
    OUTPUT_VARIABLE wasip1_start_file OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(IS_ABSOLUTE "${wasip1_start_file}" AND wasip1_start_file MATCHES "wasip1")
    set(CMAKE_C_COMPILER_TARGET wasm32-wasip1)
  else()
    set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
  endif()
endif()
