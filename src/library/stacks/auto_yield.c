/* The hook that -fsanitize-coverage=trace-pc calls, which counts down to sw_yield. It is a library
 * of its own because it needs state outside any scheduler, and libslicewise.a has none. */
#include <slicewise/job.h>

#include "library/runner/runner.h"

/* A look at the clock costs as much as some dozens of the smallest steps, while this many of the
 * largest, such as zlib's searches for a match, take about a millisecond. */
enum {
  STEPS_BETWEEN_YIELDS = 512
};

static _Thread_local sw_scheduler *running; /* the scheduler whose job has this thread */
static _Thread_local int steps_left;

sw_scheduler *sw_runner_set_auto_yield(sw_scheduler *scheduler) {
  sw_scheduler *before = running;
  running = scheduler;
  return before;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the compiler chooses the name */
void __sanitizer_cov_trace_pc(void) {
  if (--steps_left < 0) {
    steps_left = STEPS_BETWEEN_YIELDS;
    sw_yield(running);
  }
}
