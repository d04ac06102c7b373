/* A job overflows its stack by one frame that steps over the guard, and never yields. With an
 * argument, the frame has a variable length. Other stacks lie below, so the write itself succeeds.
 */
#include <slicewise/blocking.h>
#include <slicewise/emscripten.h>
#include <slicewise/job.h>
#include <stdio.h>

enum {
  FRAME = 400000
};

__attribute__((noinline)) static int with_fixed_frame(int at) {
  volatile char frame[FRAME];
  frame[at] = 1;
  return frame[at];
}

__attribute__((noinline)) static int with_variable_frame(int size) {
  volatile char frame[size];
  frame[0] = 1;
  return frame[0];
}

static void overflow(sw_scheduler *scheduler, void *data) {
  (void)scheduler;
  volatile int count = *(int *)data;
  printf("survived %d\n", count > 1 ? with_variable_frame(FRAME + count) : with_fixed_frame(count));
}

static void do_nothing(sw_scheduler *scheduler, void *data) {
  (void)scheduler;
  (void)data;
}

int main(int argc, char **argv) {
  (void)argv;
  static int count;
  count = argc;
  sw_scheduler *scheduler = NULL;
#ifdef __EMSCRIPTEN__
  sw_emscripten_create(NULL, &scheduler);
#else
  sw_blocking_create(NULL, &scheduler);
#endif
  const sw_job_options large = {.stack_size = 1 << 20};
  sw_spawn_with(scheduler, &large, SW_PRIORITY_IDLE, do_nothing, NULL, NULL, NULL);
  sw_spawn(scheduler, SW_PRIORITY_NORMAL, overflow, &count, NULL, NULL);
  sw_spawn_with(scheduler, &large, SW_PRIORITY_IDLE, do_nothing, NULL, NULL, NULL);
#ifndef __EMSCRIPTEN__
  sw_blocking_run(scheduler);
#endif
  return 0;
}
