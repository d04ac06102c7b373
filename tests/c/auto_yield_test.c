/* slicewise_auto_yield, on the code of auto_yield_subject.c. */
#include <slicewise/job.h>
#include <slicewise/loop.h>

#include "runner_world.h"

typedef void (*subject_fn)(volatile double *clock, int steps, int with_calls);
void by_function(volatile double *clock, int steps, int with_calls);
void by_block(volatile double *clock, int steps, int with_calls);

enum {
  STEPS = 100000 /* 100 ms */
};

typedef struct trial {
  test_world world;
  subject_fn subject;
  bool with_calls;
  sw_handle handle;
  int cleanups;
} trial;

static void run_subject(sw_scheduler *scheduler, void *data) {
  (void)scheduler;
  trial *t = data;
  t->subject(&t->world.now, STEPS, t->with_calls);
}

/* Hooked code in a cleanup, where it must not pause. */
static void count_cleanup(void *data) {
  trial *t = data;
  double own_clock = 0;
  t->subject(&own_clock, STEPS, true);
  t->cleanups++;
}

/* The longest that the job kept the thread, in virtual milliseconds. */
static double longest_block(subject_fn subject, bool with_calls, bool cancel) {
  trial t = {.subject = subject, .with_calls = with_calls};
  sw_loop_options options = {.now = world_now, .context = &t.world};
  sw_scheduler *scheduler = NULL;
  CHECK(sw_loop_create(&options, &scheduler) == SW_OK);
  CHECK(sw_spawn(scheduler, SW_PRIORITY_NORMAL, run_subject, &t, count_cleanup, &t.handle) ==
        SW_OK);
  double longest = 0;
  while (sw_loop_timeout(scheduler) == 0) {
    double before = t.world.now;
    CHECK(sw_loop_run(scheduler, 5) == SW_OK);
    longest = t.world.now - before > longest ? t.world.now - before : longest;
    if (cancel) {
      sw_cancel(scheduler, t.handle);
    }
  }
  sw_destroy(scheduler);
  CHECK(t.cleanups == 1 && t.world.now > 99.99 && t.world.now < 100.01);

  /* The hook has forgotten the scheduler. */
  subject(&t.world.now, STEPS, with_calls);
  return longest;
}

static void function_entries_slice_code_that_makes_calls(void) {
  CHECK(longest_block(by_function, true, false) < 6);
}

static void a_loop_without_calls_needs_every_block(void) {
#ifdef __clang__
  CHECK(longest_block(by_function, false, false) > 99);
#endif
  CHECK(longest_block(by_block, false, false) < 6);
}

static void a_cancelled_job_runs_to_its_end_in_slices(void) {
  CHECK(longest_block(by_function, true, true) < 6);
}

int main(void) {
  RUN(function_entries_slice_code_that_makes_calls);
  RUN(a_loop_without_calls_needs_every_block);
  RUN(a_cancelled_job_runs_to_its_end_in_slices);
  return 0;
}
