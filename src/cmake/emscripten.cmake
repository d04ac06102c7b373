# Emscripten's own toolchain file, so that the preset works without `emcmake`.
find_program(EM_CONFIG NAMES em-config em-config.bat REQUIRED)
execute_process(COMMAND ${EM_CONFIG} EMSCRIPTEN_ROOT
  OUTPUT_VARIABLE emscripten_root OUTPUT_STRIP_TRAILING_WHITESPACE)
include(${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake)
