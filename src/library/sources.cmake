set(library_sources
  ${core_sources}
  src/library/blocking.c
  src/library/runner.c
  src/library/runner_queue.c
  src/library/runner_status.c)
if(EMSCRIPTEN)
  list(APPEND library_sources src/library/emscripten_join.c src/library/emscripten_own.c)
endif()
