/* Several jobs in a hooked library that has global state. */
#include <slicewise/job.h>
#include <slicewise/loop.h>

#include "hook_lock_subject.h"
#include "runner_world.h"

enum {
  STEPS = 20000 /* 20 ms */
};

/* A job that does what the letters of its plan say, and logs its name at its end:
 *   h  counts in the hooked library        w  waits
 *   i  the same, but first waits inside    u  runs 20 ms of unhooked code
 *   s  counts one step there               n  runs another job on a scheduler of its own */
typedef struct actor {
  const char *plan;
  sw_handle handle;
  char name;
} actor;

static test_world world;
static actor actors[26];
static int wrong_counts;
static int cleanups;

static actor *named(char name) {
  return &actors[name - 'a'];
}

static void wait_inside(void *scheduler) {
  sw_wait(scheduler);
}

static void count_cleanup(void *data) {
  (void)data;
  cleanups++;
}

static void start_on(sw_scheduler *scheduler, char name, const char *plan, sw_priority priority);

static void run_inner_job(void) {
  sw_blocking_options options = world_options(&world);
  sw_scheduler *inner = NULL;
  CHECK(sw_blocking_create(&options, &inner) == SW_OK);
  start_on(inner, 'n', "h", SW_PRIORITY_NORMAL);
  CHECK(sw_blocking_run(inner) == SW_OK);
  sw_destroy(inner);
}

static void act(sw_scheduler *scheduler, void *data) {
  const actor *self = data;
  for (const char *next = self->plan; *next != '\0'; next++) {
    if (*next == 'w') {
      sw_wait(scheduler);
    } else if (*next == 'n') {
      run_inner_job();
    } else if (*next == 'u') {
      for (int ms = 0; ms < 20; ms++) {
        world.now++;
        sw_yield(scheduler);
      }
    } else {
      void (*first)(void *) = *next == 'i' ? wait_inside : NULL;
      int steps = *next == 's' ? 1 : STEPS;
      wrong_counts += count_in_global(&world.now, steps, first, scheduler) != steps;
    }
  }
  note(&world, self->name);
}

static void start_on(sw_scheduler *scheduler, char name, const char *plan, sw_priority priority) {
  actor *self = named(name);
  *self = (actor){.plan = plan, .name = name};
  CHECK(sw_spawn(scheduler, priority, act, self, count_cleanup, &self->handle) == SW_OK);
}

static sw_scheduler *create_scheduler(void) {
  sw_loop_options options = {
      .now = world_now, .context = &world, .allocator = {world_resize, &world}};
  sw_scheduler *scheduler = NULL;
  CHECK(sw_loop_create(&options, &scheduler) == SW_OK);
  return scheduler;
}

static void begin(void) {
  world = (test_world){0};
  world.scheduler = create_scheduler();
  memset(actors, 0, sizeof(actors));
  wrong_counts = cleanups = 0;
}

static void run_a_slice(void) {
  CHECK(sw_loop_run(world.scheduler, 5) == SW_OK);
}

static void start(char name, const char *plan, sw_priority priority) {
  start_on(world.scheduler, name, plan, priority);
}

/* Starts a job that is next to run, and gives it a turn. */
static void start_now(char name, const char *plan, sw_priority priority) {
  start(name, plan, priority);
  run_a_slice();
}

static void run_all(void) {
  while (sw_loop_timeout(world.scheduler) == 0) {
    run_a_slice();
  }
}

/* Whether the jobs end in this order, with the right counts. */
static bool ends_as(const char *order) {
  run_all();
  bool in_order = logged(&world, order);
  close_world(&world);
  return in_order && wrong_counts == 0 && cleanups == (int)strlen(order);
}

static void jobs_take_the_library_one_after_another(void) {
  begin();
  start('a', "h", SW_PRIORITY_NORMAL);
  start('b', "h", SW_PRIORITY_NORMAL);
  start('c', "h", SW_PRIORITY_NORMAL);
  CHECK(ends_as("abc"));
}

static void the_setting_lets_them_race(void) {
  begin();
  sw_interleave_hooked_jobs(true);
  start('a', "hh", SW_PRIORITY_NORMAL);
  start('b', "h", SW_PRIORITY_NORMAL);
  run_all();
  sw_interleave_hooked_jobs(false);
  CHECK(logged(&world, "ba") && wrong_counts > 0);
  close_world(&world);
}

static void unhooked_work_is_not_held_up(void) {
  begin();
  start('a', "hhh", SW_PRIORITY_NORMAL);
  start('b', "h", SW_PRIORITY_NORMAL);
  start('u', "u", SW_PRIORITY_NORMAL);
  CHECK(ends_as("uab"));
}

static void a_job_that_the_hook_has_not_paused_keeps_nobody_out(void) {
  begin();
  start_now('a', "h", SW_PRIORITY_NORMAL);
  start_now('b', "suuuu", SW_PRIORITY_NORMAL);
  start('c', "h", SW_PRIORITY_NORMAL);
  CHECK(ends_as("acb"));
}

static void the_most_urgent_job_goes_next(void) {
  begin();
  start_now('a', "hhh", SW_PRIORITY_IDLE);
  start_now('b', "h", SW_PRIORITY_LOW);
  start_now('c', "h", SW_PRIORITY_NORMAL);
  start_now('d', "h", SW_PRIORITY_NORMAL);
  start_now('e', "h", SW_PRIORITY_USER_BLOCKING);
  CHECK(sw_set_priority(world.scheduler, named('c')->handle, SW_PRIORITY_IDLE) == SW_OK);
  CHECK(ends_as("aedbc"));
}

static void the_holder_has_the_priority_of_the_job_that_it_keeps_out(void) {
  begin();
  start_now('a', "h", SW_PRIORITY_LOW);
  start('u', "uuu", SW_PRIORITY_NORMAL);
  start_now('b', "h", SW_PRIORITY_USER_BLOCKING);
  CHECK(sw_set_priority(world.scheduler, named('a')->handle, SW_PRIORITY_IDLE) == SW_OK);
  CHECK(ends_as("abu"));
}

static void the_holder_follows_a_change_of_that_priority(void) {
  begin();
  start_now('a', "h", SW_PRIORITY_IDLE);
  start_now('b', "h", SW_PRIORITY_LOW);
  start('u', "uuu", SW_PRIORITY_NORMAL);
  CHECK(sw_set_priority(world.scheduler, named('b')->handle, SW_PRIORITY_USER_BLOCKING) == SW_OK);
  CHECK(ends_as("abu"));
}

static void a_holder_that_waits_lets_others_in_and_has_its_own_priority_again(void) {
  begin();
  start_now('a', "hwh", SW_PRIORITY_IDLE);
  start('b', "h", SW_PRIORITY_USER_BLOCKING);
  run_all();
  CHECK(logged(&world, "b"));
  sw_wake(world.scheduler, named('a')->handle);
  start('u', "uuu", SW_PRIORITY_LOW);
  CHECK(ends_as("bua"));
}

static void a_job_that_waited_inside_the_library_is_kept_out_too(void) {
  begin();
  start_now('a', "i", SW_PRIORITY_USER_BLOCKING);
  start_now('b', "h", SW_PRIORITY_NORMAL);
  sw_wake(world.scheduler, named('a')->handle);
  CHECK(ends_as("ba"));
}

static void a_wake_lets_nobody_in_and_is_not_lost(void) {
  begin();
  start_now('a', "h", SW_PRIORITY_NORMAL);
  start_now('b', "hw", SW_PRIORITY_NORMAL);
  CHECK(sw_wake(world.scheduler, named('b')->handle));
  CHECK(ends_as("ab"));
}

static void cancelled_jobs_keep_to_the_rule(void) {
  begin();
  start_now('a', "h", SW_PRIORITY_NORMAL);
  start_now('b', "h", SW_PRIORITY_NORMAL);
  start_now('c', "h", SW_PRIORITY_NORMAL);
  CHECK(sw_cancel(world.scheduler, named('a')->handle));
  CHECK(sw_cancel(world.scheduler, named('b')->handle));
  close_world(&world);
  CHECK(logged(&world, "abc") && wrong_counts == 0 && cleanups == 3);
}

static void a_job_of_another_scheduler_is_kept_out_without_spinning(void) {
  begin();
  sw_scheduler *other = create_scheduler();
  start_now('a', "h", SW_PRIORITY_NORMAL);
  start_on(other, 'b', "h", SW_PRIORITY_NORMAL);
  CHECK(sw_loop_run(other, 5) == SW_OK && sw_loop_timeout(other) == -1);
  sw_destroy(other);
  CHECK(cleanups == 0);
  CHECK(ends_as("ab"));
}

static void a_holder_may_run_hooked_jobs_on_a_scheduler_of_its_own(void) {
  begin();
  start('a', "hnh", SW_PRIORITY_NORMAL);
  start('b', "h", SW_PRIORITY_NORMAL);
  CHECK(ends_as("nba"));
}

/* Random plans, priorities, wakes and cancels. No job is left behind, and no count is wrong. */
static void a_random_session_stays_right(void) {
  static const char *const plans[] = {"h", "i", "hw", "uh", "hu", "u", "swh", "hwi"};
  uint32_t seed = 1;
  int started = 0;
  begin();
  for (int round = 0; round < 2000; round++) {
    actor *some = &actors[next_random(&seed) % 26];
    sw_priority priority = SW_PRIORITY_IMMEDIATE + next_random(&seed) % 5;
    unsigned choice = next_random(&seed) % 8;
    if (choice == 0) {
      sw_cancel(world.scheduler, some->handle);
    } else if (choice == 1) {
      CHECK(sw_set_priority(world.scheduler, some->handle, priority) == SW_OK);
    } else if (!sw_wake(world.scheduler, some->handle) && choice < 4) {
      start((char)('a' + (some - actors)), plans[next_random(&seed) % 8], priority);
      started++;
    }
    run_a_slice();
  }
  close_world(&world);
  CHECK(started > 200 && cleanups == started && wrong_counts == 0);
}

int main(void) {
  RUN(jobs_take_the_library_one_after_another);
  RUN(the_setting_lets_them_race);
  RUN(unhooked_work_is_not_held_up);
  RUN(a_job_that_the_hook_has_not_paused_keeps_nobody_out);
  RUN(the_most_urgent_job_goes_next);
  RUN(the_holder_has_the_priority_of_the_job_that_it_keeps_out);
  RUN(the_holder_follows_a_change_of_that_priority);
  RUN(a_holder_that_waits_lets_others_in_and_has_its_own_priority_again);
  RUN(a_job_that_waited_inside_the_library_is_kept_out_too);
  RUN(a_wake_lets_nobody_in_and_is_not_lost);
  RUN(cancelled_jobs_keep_to_the_rule);
  RUN(a_job_of_another_scheduler_is_kept_out_without_spinning);
  RUN(a_holder_may_run_hooked_jobs_on_a_scheduler_of_its_own);
  RUN(a_random_session_stays_right);
  return 0;
}
