/* slicewise_auto_yield, on the code of auto_yield_subject.c. */
#include <slicewise/job.h>
#include <slicewise/loop.h>

#include "runner_world.h"

typedef void (*subject_fn)(volatile double *clock, int steps, int with_calls);
void by_function(volatile double *clock, int steps, int with_calls);
void by_block(volatile double *clock, int steps, int with_calls);
unsigned tight_loop(unsigned steps);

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

static double counting_clock(void *context) {
  return ++((test_world *)context)->now;
}

static void run_tight_loop(sw_scheduler *scheduler, void *data) {
  (void)scheduler;
  (void)data;
  tight_loop(STEPS);
}

static void every_block_pauses_a_loop_of_one_block(void) {
  test_world world = {0};
  sw_loop_options options = {.now = counting_clock, .context = &world};
  CHECK(sw_loop_create(&options, &world.scheduler) == SW_OK);
  CHECK(sw_spawn(world.scheduler, SW_PRIORITY_NORMAL, run_tight_loop, NULL, NULL, NULL) == SW_OK);
  int turns = 0;
  for (; sw_loop_timeout(world.scheduler) == 0; turns++) {
    CHECK(sw_loop_run(world.scheduler, 5) == SW_OK);
  }
  sw_destroy(world.scheduler);
  CHECK(turns > 3);
}

/* What each callback does first: enough hooked calls for a pause, after the slice has ended. */
static void run_hooked_code(test_world *world) {
  static bool inside;
  CHECK(!inside);
  inside = true;
  world->now += 10;
  double own_clock = 0;
  by_function(&own_clock, 1000, true);
  inside = false;
}

static double hooked_now(void *world) {
  run_hooked_code(world);
  return world_now(world);
}

static void *hooked_resize(void *world, void *block, size_t bytes) {
  run_hooked_code(world);
  return world_resize(world, block, bytes);
}

static void hooked_callback(void *world) {
  run_hooked_code(world);
}

static void hooked_failure(void *world, const char *message) {
  run_hooked_code(world);
  note(world, message[0]);
}

static sw_progress do_nothing(sw_scheduler *scheduler, void *data) {
  (void)scheduler;
  (void)data;
  return SW_DONE;
}

static sw_scheduler *create_hooked(test_world *world) {
  sw_loop_options options = {.allocator = {hooked_resize, world},
                             .now = hooked_now,
                             .on_change = hooked_callback,
                             .context = world};
  sw_scheduler *scheduler = NULL;
  CHECK(sw_loop_create(&options, &scheduler) == SW_OK);
  return scheduler;
}

/* Reaches every callback, of its own scheduler and of another. */
static void use_the_library(sw_scheduler *scheduler, void *world) {
  sw_scheduler *other = create_hooked(world);
  for (int i = 0; i < 200; i++) {
    CHECK(sw_schedule(i % 2 ? scheduler : other, SW_PRIORITY_LOW, do_nothing, world,
                      hooked_callback, NULL) == SW_OK);
  }
  sw_destroy(other);
  sw_fail(scheduler, "failed");
}

static void no_job_pauses_inside_a_callback_of_the_library(void) {
  test_world world = {0};
  world.scheduler = create_hooked(&world);
  sw_on_failure(world.scheduler, hooked_failure, &world);
  CHECK(sw_spawn(world.scheduler, SW_PRIORITY_NORMAL, use_the_library, &world, NULL, NULL) ==
        SW_OK);
  while (sw_loop_timeout(world.scheduler) == 0) {
    CHECK(sw_loop_run(world.scheduler, 5) == SW_OK);
  }
  close_world(&world);
  CHECK(logged(&world, "f"));
}

int main(void) {
  RUN(function_entries_slice_code_that_makes_calls);
  RUN(a_loop_without_calls_needs_every_block);
  RUN(a_cancelled_job_runs_to_its_end_in_slices);
  RUN(every_block_pauses_a_loop_of_one_block);
  RUN(no_job_pauses_inside_a_callback_of_the_library);
  return 0;
}
