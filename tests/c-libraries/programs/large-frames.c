/* A job overflows its stack by frames that step over the guard, and never yields. */
#include <slicewise/emscripten.h>
#include <slicewise/job.h>
#include <stdio.h>

/* NOLINTNEXTLINE(misc-no-recursion) */
__attribute__((noinline)) static int descend(int depth) {
  char path[50000];
  snprintf(path, sizeof(path), "%d", depth);
  return depth > 0 ? descend(depth - 1) + puts(path) : 0;
}

static void job(sw_scheduler *scheduler, void *data) {
  (void)scheduler;
  (void)data;
  descend(5);
}

int main(void) {
  sw_scheduler *scheduler = NULL;
  sw_emscripten_create(NULL, &scheduler);
  return sw_spawn(scheduler, SW_PRIORITY_NORMAL, job, NULL, NULL, NULL);
}
