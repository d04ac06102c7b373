# programs/<name>.cjs and .wasm: the page's C programs, and what the benchmark compares one with.

function(slicewise_program name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  slicewise_defaults(${name})
  # EM_JS needs GNU C.
  set_target_properties(${name} PROPERTIES
    C_EXTENSIONS ON SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY programs)
  target_compile_options(${name} PRIVATE -O2)
  # Without noExitRuntime in the list, Emscripten 3.1.58 ends the runtime when `main` returns.
  target_link_options(${name} PRIVATE -O2 -sMODULARIZE -sEXPORT_NAME=createProgram
    -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=wasmBinary,noExitRuntime -sMALLOC=emmalloc)
endfunction()

set(picture web/c-program/picture.c)
set(rivals tests/bench/c-program)

slicewise_program(fractal web/c-program/fractal.c ${picture})
target_link_libraries(fractal PRIVATE slicewise::slicewise)

slicewise_program(fractal_own_queue web/c-program/fractal.c ${picture})
target_link_libraries(fractal_own_queue PRIVATE slicewise::slicewise)
target_compile_definitions(fractal_own_queue PRIVATE sw_emscripten_join=sw_emscripten_create)

slicewise_program(fractal_blocking ${rivals}/blocking.c ${picture})

slicewise_program(fractal_asyncify ${rivals}/asyncify.c ${picture})
target_link_options(fractal_asyncify PRIVATE -sASYNCIFY)

slicewise_program(queens web/c-program/queens.c web/c-program/board.c)
target_link_libraries(queens PRIVATE slicewise::slicewise)
target_link_options(queens PRIVATE -sASYNCIFY)

slicewise_program(frames ${rivals}/frames.c)
target_link_libraries(frames PRIVATE slicewise::slicewise)
target_link_options(frames PRIVATE -sASYNCIFY -sSINGLE_FILE)
