#include <slicewise/blocking.h>
#include <slicewise/emscripten.h>
#include <slicewise/job.h>
#include <stdio.h>

/* Counts the ways to place the remaining queens, a row at a time. */
static int place(sw_scheduler *scheduler, int rows_left, int columns, int left, int right) {
  if (rows_left == 0) {
    return 1;
  }
  /* The job may pause here, six calls deep. True means that the job was cancelled. */
  if (rows_left == 6 && sw_yield(scheduler)) {
    return 0;
  }
  int found = 0;
  for (int queen = 1; queen < 1 << 12; queen <<= 1) {
    if (!(queen & (columns | left | right))) {
      found += place(scheduler, rows_left - 1, columns | queen, (left | queen) << 1,
                     (right | queen) >> 1);
    }
  }
  return found;
}

static void count_queens(sw_scheduler *scheduler, void *data) {
  (void)data;
  printf("%d ways to place 12 queens\n", place(scheduler, 12, 0, 0, 0));
}

static void start(sw_scheduler *scheduler) {
  sw_status status = sw_spawn(scheduler, SW_PRIORITY_NORMAL, count_queens, NULL, NULL, NULL);
  if (status != SW_OK) {
    printf("%s\n", sw_status_message(status));
  }
}

int main(void) {
  sw_scheduler *scheduler = NULL;
#ifdef __EMSCRIPTEN__
  sw_emscripten_create(NULL, &scheduler);
  start(scheduler);
#else
  sw_blocking_create(NULL, &scheduler);
  start(scheduler);
  sw_blocking_run(scheduler);
  sw_destroy(scheduler);
#endif
  return 0;
}
