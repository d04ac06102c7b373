/* The hook that -fsanitize-coverage=trace-pc calls, which counts down to a pause. It is a library
 * of its own because it needs state outside any scheduler, and libslicewise.a has none. */
#include "job.h"

/* A look at the clock costs as much as some dozens of the smallest steps, while this many of the
 * largest, such as zlib's searches for a match, take about a millisecond. */
enum {
  STEPS_BETWEEN_YIELDS = 512
};

/* All hooked code calls one hook, so slicewise_auto_yield has the linker say what was hooked. */
extern const char sw_hooked_executable __attribute__((weak));
extern const char sw_hooked_library __attribute__((weak));

static bool interleaves;
static _Thread_local sw_hook_lock lock;
static _Thread_local sw_scheduler *running; /* the scheduler whose job has this thread */
static _Thread_local int steps_left;

void sw_interleave_hooked_jobs(bool interleave) {
  interleaves = interleave;
}

sw_scheduler *sw_runner_set_auto_yield(sw_scheduler *scheduler) {
  sw_scheduler *before = running;
  running = scheduler;
  steps_left = 0; /* a job that is kept out must not take a single step */
  return before;
}

/* Not inlined, so that the hook's usual path needs no frame. */
__attribute__((noinline)) static void offer_pause(void) {
  bool only_executable = &sw_hooked_executable != NULL && &sw_hooked_library == NULL;
  if (interleaves || only_executable) {
    sw_yield(running);
  } else {
    sw_job_yield_in_hook(running, &lock);
  }
  steps_left = STEPS_BETWEEN_YIELDS;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the compiler chooses the name */
void __sanitizer_cov_trace_pc(void) {
  if (--steps_left < 0) {
    offer_pause();
  }
}
