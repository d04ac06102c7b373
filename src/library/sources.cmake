set(library_sources
  ${core_sources}
  src/library/hosts/loop.c
  src/library/hosts/own_queue.c
  src/library/runner/failure.c
  src/library/runner/runner.c
  src/library/runner/status.c
  src/library/runner/turns.c
  src/library/stacks/hook_lock.c
  src/library/stacks/job.c)

# The blocking host needs POSIX's clock and sleep.
if(UNIX OR MINGW OR WASI OR EMSCRIPTEN)
  list(APPEND library_sources src/library/hosts/blocking.c)
endif()

if(UNIX AND NOT EMSCRIPTEN AND NOT WASI)
  include(CheckFunctionExists)
  check_function_exists(makecontext SLICEWISE_HAS_UCONTEXT)
endif()

if(EMSCRIPTEN)
  list(APPEND library_sources
    src/library/emscripten/event_loop.c
    src/library/emscripten/messages.c
    src/library/emscripten/overrides.c
    src/library/emscripten/page.c
    src/library/emscripten/paused_lists.c
    src/library/emscripten/promises.c
    src/library/emscripten/stacks.c)
elseif(SLICEWISE_HAS_UCONTEXT)
  list(APPEND library_sources src/library/stacks/native.c)
else()
  list(APPEND library_sources src/library/stacks/none.c)
endif()
