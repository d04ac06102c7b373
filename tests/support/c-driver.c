/* Lets a test drive the Emscripten host. A task or a job asks `Module.step(id, cancelled)` what to
 * do, which is an sw_progress or one of the actions below. Its cleanup calls `Module.cleaned(id,
 * outcome)`. */
#include <emscripten/emscripten.h>
#include <emscripten/stack.h>
#include <slicewise/blocking.h>
#include <slicewise/emscripten.h>
#include <slicewise/promise.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  EXIT = 10,
  ABORT = 11,
  TRAP = 12,
  SLEEP = 13,
  FAIL = 14,
  RECURSE = 15,  /* without end, and yields on the way */
  SCRIBBLE = 16, /* over 10,000 bytes of stack, and returns without a yield */
  NEST = 17,     /* yields under many calls that keep nothing in linear memory */
  CANCEL = 18,   /* a task whose cleanup sleeps */
  HOOKED = 19,   /* runs hooked code, in which the hook looks at the clock */
  IDS = 256
};

sw_scheduler *scheduler; /* c-driver-calls.c uses it too */
static sw_handle handles[IDS];
static int blocks;
static int allocations_to_failure;

/* clang-format off */
EM_JS(int, on_step, (int id, bool cancelled), { return Module['step'](id, !!cancelled); })
EM_JS(void, on_cleaned, (int id, sw_outcome outcome), { Module['cleaned'](id, outcome); })
EM_JS(void, on_started, (void), { Module['started'](); })
EM_JS(void, on_exited, (void), { Module['exited'](); })
/* clang-format on */

/* From c-driver-calls.c, if that is linked. */
__attribute__((weak)) void run_hooked_code(void);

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
  bool is_new = block == NULL;
  void *resized = realloc(block, bytes);
  blocks += is_new && resized != NULL;
  return resized;
}

static int id_of(const void *data) {
  return (int)((const sw_handle *)data - handles);
}

/* NOLINTBEGIN(misc-no-recursion) */
static int recurse(int depth) {
  volatile char frame[100];
  frame[0] = (char)sw_yield(scheduler);
  return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

__attribute__((noinline)) static void scribble(void) {
  volatile char frame[10000];
  for (size_t i = 0; i < sizeof(frame); i++) {
    frame[i] = 1;
  }
}

static int nest(int depth) {
  return depth == 0 ? sw_yield(scheduler) : depth - nest(depth - 1) / depth;
}

static sw_progress task(sw_scheduler *own, void *data);

static void sleep_in_cleanup(void *data) {
  (void)data;
  emscripten_sleep(1);
}

static sw_progress act(int id, bool cancelled) {
  /* Volatile puts it on the stack in linear memory, which an exception does not unwind. */
  volatile int action = on_step(id, cancelled);
  switch (action) {
  case EXIT:
    exit(42);
  case ABORT:
    abort();
  case TRAP:
    __builtin_trap();
  case SLEEP:
    emscripten_sleep(1);
    return SW_CONTINUE;
  case FAIL:
    sw_fail(scheduler, "failed");
    return SW_DONE;
  case RECURSE:
    return (sw_progress)recurse(0);
  case SCRIBBLE:
    scribble();
    return SW_DONE;
  case NEST:
    return nest(1000) > 0 ? SW_DONE : SW_CONTINUE;
  case CANCEL:
    sw_schedule(scheduler, SW_PRIORITY_IDLE, task, NULL, sleep_in_cleanup, &handles[IDS - 1]);
    sw_cancel(scheduler, handles[IDS - 1]);
    return SW_DONE;
  case HOOKED:
    run_hooked_code();
    return SW_CONTINUE;
  default:
    return (sw_progress)action;
  }
}

/* In a job, SW_CONTINUE asks again at once, SW_PAUSE calls sw_yield, and SW_WAIT calls sw_wait.
 * Each step is one call deeper, and checks afterwards that no other job has touched its stack. */
static void descend(int id, bool cancelled) {
  volatile int mark = id;
  sw_progress progress = act(id, cancelled);
  if (progress != SW_DONE) {
    descend(id,
            progress == SW_WAIT ? sw_wait(scheduler) : progress == SW_PAUSE && sw_yield(scheduler));
  }
  if (mark != id) {
    abort();
  }
}
/* NOLINTEND(misc-no-recursion) */

static sw_progress task(sw_scheduler *own, void *data) {
  (void)own;
  return act(id_of(data), false);
}

static void job(sw_scheduler *own, void *data) {
  (void)own;
  descend(id_of(data), false);
}

static void cleanup(void *data) {
  on_cleaned(id_of(data), sw_task_outcome(scheduler));
}

/* mix(id, text, bytes) does the steps of `id`, then gives the text's bytes followed by the others.
 */
static void mix(sw_scheduler *own, sw_call *call) {
  (void)own;
  const sw_argument *args = call->args;
  descend((int)args[0].number, false);
  unsigned char *both = malloc(args[1].size + args[2].size + 1);
  memcpy(both, args[1].text, args[1].size);
  memcpy(both + args[1].size, args[2].bytes, args[2].size);
  sw_set_result_bytes(call, both, args[1].size + args[2].size);
  free(both);
}

/* echo(id, text) does the steps of `id`, then gives the text, or its id if the text is empty. */
static sw_progress echo(sw_scheduler *own, sw_call *call) {
  (void)own;
  int id = (int)call->args[0].number;
  handles[id] = call->handle;
  call->state = &handles[id];
  if (call->args[1].size > 0) {
    sw_set_result_text(call, call->args[1].text);
  } else {
    sw_set_result_number(call, id);
  }
  return act(id, false);
}

static void clean_echo(void *state) {
  if (state != NULL) {
    cleanup(state);
  }
}

EMSCRIPTEN_KEEPALIVE sw_status create(bool join, int failing_allocation, bool ignore_frames) {
  allocations_to_failure = failing_allocation;
  sw_emscripten_options options = {.allocator.resize = resize, .ignore_frames = ignore_frames};
  return (join ? sw_emscripten_join : sw_emscripten_create)(&options, &scheduler);
}

EMSCRIPTEN_KEEPALIVE sw_status add(int id, sw_priority priority, double delay) {
  return sw_schedule_after(scheduler, delay, priority, task, &handles[id], cleanup, &handles[id]);
}

EMSCRIPTEN_KEEPALIVE sw_status spawn(int id, sw_priority priority, size_t stack_size) {
  sw_job_options options = {.stack_size = stack_size, .name = "driven"};
  return sw_spawn_with(scheduler, &options, priority, job, &handles[id], cleanup, &handles[id]);
}

EMSCRIPTEN_KEEPALIVE sw_status export_mix(void) {
  return sw_export_job(scheduler, "mix", "nsb", mix, NULL);
}

EMSCRIPTEN_KEEPALIVE sw_status export_echo(bool misspelt) {
  return sw_export_task(scheduler, "echo", misspelt ? "nx" : "ns", echo, clean_echo);
}

EMSCRIPTEN_KEEPALIVE bool wake(int id) {
  return sw_wake(scheduler, handles[id]);
}

EMSCRIPTEN_KEEPALIVE sw_status set_priority(int id, sw_priority priority) {
  return sw_set_priority(scheduler, handles[id], priority);
}

EMSCRIPTEN_KEEPALIVE void fail_allocation(int which) {
  allocations_to_failure = which;
}

EMSCRIPTEN_KEEPALIVE bool cancel(int id) {
  return sw_cancel(scheduler, handles[id]);
}

EMSCRIPTEN_KEEPALIVE bool should_yield(void) {
  return sw_should_yield(scheduler);
}

EMSCRIPTEN_KEEPALIVE int yield_then_double(int number) {
  sw_yield(scheduler);
  return 2 * number;
}

EMSCRIPTEN_KEEPALIVE int (*pointer_to_yield_then_double(void))(int) {
  return yield_then_double;
}

EMSCRIPTEN_KEEPALIVE bool wait_now(void) {
  return sw_wait(scheduler);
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
