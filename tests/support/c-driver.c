/* Lets a test drive the Emscripten host. A task asks `Module.step(id)` what to do, and its cleanup
 * calls `Module.cleaned(id)`. */
#include <emscripten/emscripten.h>
#include <emscripten/stack.h>
#include <slicewise/blocking.h>
#include <slicewise/emscripten.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  EXIT = 2,
  ABORT = 3,
  IDS = 16
};

static sw_scheduler *scheduler;
static sw_handle handles[IDS];
static int blocks;
static int allocations_to_failure;

/* clang-format off */
EM_JS(int, on_step, (int id), { return Module['step'](id); })
EM_JS(void, on_cleaned, (int id), { Module['cleaned'](id); })
EM_JS(void, on_started, (void), { Module['started'](); })
EM_JS(void, on_exited, (void), { Module['exited'](); })
/* clang-format on */

static void *resize(void *context, void *block, size_t bytes) {
  (void)context;
  if (bytes == 0) {
    blocks--;
    free(block);
    return NULL;
  }
  if (--allocations_to_failure == 0) {
    return NULL;
  }
  blocks += block == NULL;
  return realloc(block, bytes);
}

static sw_progress step(sw_scheduler *own, void *data) {
  (void)own;
  /* Volatile puts it on the stack in linear memory, which an exception does not unwind. */
  volatile int action = on_step((int)((sw_handle *)data - handles));
  if (action == EXIT) {
    exit(42);
  }
  if (action == ABORT) {
    abort();
  }
  return (sw_progress)action;
}

static void cleanup(void *data) {
  on_cleaned((int)((sw_handle *)data - handles));
}

EMSCRIPTEN_KEEPALIVE sw_status create(bool join, int failing_allocation) {
  allocations_to_failure = failing_allocation;
  sw_emscripten_options options = {.allocator.resize = resize};
  return (join ? sw_emscripten_join : sw_emscripten_create)(&options, &scheduler);
}

EMSCRIPTEN_KEEPALIVE sw_status add(int id, sw_priority priority, double delay) {
  return sw_schedule_after(scheduler, delay, priority, step, &handles[id], cleanup, &handles[id]);
}

EMSCRIPTEN_KEEPALIVE bool cancel(int id) {
  return sw_cancel(scheduler, handles[id]);
}

EMSCRIPTEN_KEEPALIVE bool should_yield(void) {
  return sw_should_yield(scheduler);
}

EMSCRIPTEN_KEEPALIVE void destroy(void) {
  sw_destroy(scheduler);
}

EMSCRIPTEN_KEEPALIVE sw_status run_blocking(void) {
  return sw_blocking_run(scheduler);
}

EMSCRIPTEN_KEEPALIVE int live_blocks(void) {
  return blocks;
}

EMSCRIPTEN_KEEPALIVE size_t stack_left(void) {
  return emscripten_stack_get_free();
}

static void say_exit(void) {
  on_exited();
}

int main(void) {
  atexit(say_exit);
  on_started();
  return 0;
}
