# Programs around SQLite, zlib, stb_image and Lua. Each is named <work>_<way>, and the ways are jspi,
# asyncify and blocking. A blocking program has no hook, no progress handler, no stack checks
# and no such flag.
cmake_minimum_required(VERSION 3.21)
project(libraries C)

set(root ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(examples ${root}/docs/examples/c/libraries)
add_subdirectory(${root} slicewise)

add_library(sqlite STATIC ${SQLITE_SOURCE}/sqlite3.c)
target_include_directories(sqlite PUBLIC ${SQLITE_SOURCE})
target_compile_definitions(sqlite PRIVATE SQLITE_THREADSAFE=0 SQLITE_OMIT_LOAD_EXTENSION)
target_link_options(sqlite INTERFACE -sEXPORTED_FUNCTIONS=_main,_sqlite3_memory_used)

set(zlib_sources adler32.c compress.c crc32.c deflate.c trees.c zutil.c)
list(TRANSFORM zlib_sources PREPEND ${ZLIB_SOURCE}/)
foreach(library zlib zlib_by_function)
  add_library(${library} STATIC ${zlib_sources})
  target_include_directories(${library} PUBLIC ${ZLIB_SOURCE})
endforeach()
slicewise_auto_yield(zlib_by_function)

file(CONFIGURE OUTPUT stb.c CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>\n")
foreach(library stb stb_by_function stb_by_block)
  add_library(${library} STATIC ${PROJECT_BINARY_DIR}/stb.c)
  target_include_directories(${library} PUBLIC ${STB_SOURCE})
endforeach()
slicewise_auto_yield(stb_by_function)
slicewise_auto_yield(stb_by_block EVERY_BLOCK)

file(GLOB lua_sources ${LUA_SOURCE}/*.c)
list(FILTER lua_sources EXCLUDE REGEX "/luac?\\.c$")
foreach(way jspi asyncify)
  add_library(lua_for_${way} STATIC ${lua_sources})
  target_include_directories(lua_for_${way} PUBLIC ${LUA_SOURCE})
endforeach()
target_compile_options(lua_for_jspi PUBLIC -sSUPPORT_LONGJMP=wasm)
target_link_options(lua_for_jspi PUBLIC -sSUPPORT_LONGJMP=wasm)

add_library(blocking STATIC blocking.c)
target_include_directories(blocking PRIVATE ${SQLITE_SOURCE})
target_link_libraries(blocking PRIVATE slicewise::slicewise -sSTACK_OVERFLOW_CHECK=0)
target_compile_definitions(blocking INTERFACE
  sw_export_job=export_as_one_turn sqlite3_progress_handler=ignore_progress_handler)

function(program name main)
  add_executable(${name} ${main})
  target_link_libraries(${name} PRIVATE ${ARGN} slicewise::slicewise)
  target_link_options(${name} PRIVATE
    -sALLOW_MEMORY_GROWTH -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web)
endfunction()

program(query_blocking ${examples}/query.c sqlite blocking)
program(compress_blocking ${examples}/compress.c zlib blocking)
program(decode_blocking decode.c stb blocking)
program(tight_loop_blocking tight-loop.c blocking)
program(query_unchecked_jspi ${examples}/query.c sqlite -sJSPI -sSTACK_OVERFLOW_CHECK=0)

foreach(way jspi asyncify)
  string(TOUPPER ${way} setting)
  program(query_${way} ${examples}/query.c sqlite -s${setting})
  program(compress_${way} ${examples}/compress.c zlib_by_function -s${setting})
  program(decode_${way} decode.c stb_by_function -s${setting})
  program(decode_by_block_${way} decode.c stb_by_block -s${setting})
  program(tight_loop_${way} tight-loop.c -s${setting})
  slicewise_auto_yield(tight_loop_${way} EVERY_BLOCK)
  program(script_${way} ${examples}/script.c lua_for_${way} -s${setting})
  target_sources(script_${way} PRIVATE heap.c)
endforeach()
