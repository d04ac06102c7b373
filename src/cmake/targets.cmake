# How the project's own targets are compiled. Nothing here reaches a project that links to them.

function(slicewise_defaults target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE
    ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/include)
  if(SLICEWISE_STRICT)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Werror)
  endif()
  if(SLICEWISE_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
  endif()
endfunction()

# modules/<name>.wasm: no libc, no imports, and one page of memory to start with.
function(slicewise_module name)
  set(target ${name}_module)
  add_executable(${target} ${ARGN})
  slicewise_defaults(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY modules)
  target_compile_definitions(${target} PRIVATE NDEBUG)
  # Jump tables would add a data segment, and to the JavaScript engine a decoder for it. Only the
  # first version's instructions are used, which every browser and wasm2js know.
  target_compile_options(${target} PRIVATE -Oz -flto -ffreestanding -fno-jump-tables -mcpu=mvp)
  # The linker optimises bitcode unasked. Given -flto, emcc would first rebuild its libraries.
  target_link_options(${target} PRIVATE -Oz)
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -finline-functions) # emcc turns it off at -Oz
    target_link_options(${target} PRIVATE --no-entry -sSTANDALONE_WASM -sMALLOC=none
      -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=65536 -sTOTAL_STACK=4096 -sGLOBAL_BASE=8)
  else()
    target_link_options(${target} PRIVATE -nostdlib -Wl,--no-entry -Wl,-z,stack-size=4096)
  endif()
endfunction()
