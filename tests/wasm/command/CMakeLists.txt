# A WASI command with no Slicewise in it.
cmake_minimum_required(VERSION 3.21)
project(command C)

file(CONFIGURE OUTPUT stb.c CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>\n")
add_executable(decode decode.c ${PROJECT_BINARY_DIR}/stb.c)
target_include_directories(decode PRIVATE ${STB_SOURCE})
target_compile_definitions(decode PRIVATE STBI_NO_THREAD_LOCALS)
target_link_options(decode PRIVATE -Wl,--strip-debug)
set_target_properties(decode PROPERTIES SUFFIX .wasm)
