set(library_sources
  ${core_sources}
  src/library/job.c
  src/library/loop.c
  src/library/runner.c
  src/library/runner_failure.c
  src/library/runner_queue.c
  src/library/runner_status.c
  src/library/runner_turns.c)

# The blocking host needs POSIX's clock and sleep.
if(UNIX OR MINGW OR WASI OR EMSCRIPTEN)
  list(APPEND library_sources src/library/blocking.c)
endif()

if(UNIX AND NOT EMSCRIPTEN AND NOT WASI)
  include(CheckFunctionExists)
  check_function_exists(makecontext SLICEWISE_HAS_UCONTEXT)
endif()

if(EMSCRIPTEN)
  list(APPEND library_sources
    src/library/emscripten_join.c
    src/library/emscripten_lines.c
    src/library/emscripten_own.c
    src/library/emscripten_promise.c
    src/library/stack_emscripten.c)
elseif(SLICEWISE_HAS_UCONTEXT)
  list(APPEND library_sources src/library/stack_native.c)
else()
  list(APPEND library_sources src/library/stack_none.c)
endif()
