cmake_minimum_required(VERSION 3.21)
project(compress C)

find_package(slicewise REQUIRED)

# Configure with -DZLIB_SOURCE=<the folder of zlib's source>.
set(sources adler32.c compress.c crc32.c deflate.c trees.c zutil.c)
list(TRANSFORM sources PREPEND ${ZLIB_SOURCE}/)
add_library(zlib STATIC ${sources})
target_include_directories(zlib PUBLIC ${ZLIB_SOURCE})
slicewise_auto_yield(zlib)

add_executable(compress compress.c)
target_link_libraries(compress PRIVATE zlib slicewise::slicewise)
target_link_options(compress PRIVATE -sASYNCIFY -sALLOW_MEMORY_GROWTH
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sSINGLE_FILE)
