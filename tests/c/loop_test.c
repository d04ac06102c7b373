/* The host for the caller's own loop, on a virtual clock. */
#include <math.h>
#include <slicewise/loop.h>

#include "runner_world.h"

static void note_change(void *context) {
  note(context, '*');
}

static void open_loop(test_world *world, void (*on_change)(void *)) {
  *world = (test_world){0};
  sw_loop_options options = {.now = world_now,
                             .on_change = on_change,
                             .context = world,
                             .allocator = {world_resize, world}};
  CHECK(sw_loop_create(&options, &world->scheduler) == SW_OK);
}

static void a_run_keeps_to_its_budget(void) {
  test_world world;
  open_loop(&world, NULL);
  test_job job = {.world = &world, .name = 'a', .work_left = 20};
  add_job(&job, SW_PRIORITY_NORMAL, 0);
  CHECK(sw_loop_run(world.scheduler, 12) == SW_OK);
  CHECK(world.now == 12 && logged(&world, "aaa") && sw_loop_timeout(world.scheduler) == 0);
  CHECK(sw_loop_run(world.scheduler, 0) == SW_OK && world.now == 13);
  CHECK(sw_loop_run(world.scheduler, INFINITY) == SW_OK);
  CHECK(world.now == 20 && logged(&world, "aaaaaaA") && sw_loop_timeout(world.scheduler) == -1);
  close_world(&world);
}

static void overdue_tasks_keep_to_the_budget_too(void) {
  test_world world;
  open_loop(&world, NULL);
  test_job jobs[20];
  for (int i = 0; i < 20; i++) {
    jobs[i] = (test_job){.world = &world, .work_left = 1};
    add_job(&jobs[i], SW_PRIORITY_IMMEDIATE, 0);
  }
  CHECK(sw_loop_run(world.scheduler, 3) == SW_OK);
  CHECK(jobs[2].runs == 1 && jobs[3].runs == 0);
  close_world(&world);
}

static void the_timeout_says_when_work_is_due(void) {
  test_world world;
  open_loop(&world, NULL);
  CHECK(sw_loop_timeout(world.scheduler) == -1);
  test_job soon = {.world = &world, .name = 's'};
  test_job late = {.world = &world, .name = 'l', .work_left = 6, .unfinished = SW_WAIT};
  add_job(&soon, SW_PRIORITY_NORMAL, 10);
  add_job(&late, SW_PRIORITY_NORMAL, 30);
  CHECK(sw_loop_timeout(world.scheduler) == 10);
  world.now = 4;
  CHECK(sw_loop_run(world.scheduler, 100) == SW_OK && logged(&world, ""));
  CHECK(sw_loop_timeout(world.scheduler) == 6);
  sw_cancel(world.scheduler, soon.handle);
  CHECK(sw_loop_timeout(world.scheduler) == 26);
  world.now = 31;
  CHECK(sw_loop_timeout(world.scheduler) == 0);
  CHECK(sw_loop_run(world.scheduler, 100) == SW_OK && logged(&world, "Sl"));
  CHECK(sw_loop_timeout(world.scheduler) == -1);
  close_world(&world);
}

static void schedule_other(test_job *job) {
  add_job(job->other, SW_PRIORITY_NORMAL, 0);
  CHECK(sw_loop_run(job->world->scheduler, 1) == SW_ERROR_ALREADY_RUNNING);
}

static void the_loop_hears_of_changes_from_outside_a_run(void) {
  test_world world;
  open_loop(&world, note_change);
  test_job inner = {.world = &world, .name = 'i', .work_left = 6, .unfinished = SW_WAIT};
  test_job outer = {.world = &world, .name = 'o', .when_run = schedule_other, .other = &inner};
  add_job(&outer, SW_PRIORITY_NORMAL, 0);
  CHECK(sw_loop_run(world.scheduler, 100) == SW_OK && logged(&world, "*oOi"));
  sw_wake(world.scheduler, inner.handle);
  CHECK(logged(&world, "*oOi*"));
  close_world(&world);
  CHECK(logged(&world, "*oOi*I"));
}

static void bad_input_gets_its_status(void) {
  test_world world;
  sw_scheduler *none = NULL;
  CHECK(sw_loop_create(NULL, &none) == SW_ERROR_BAD_CLOCK);
  CHECK(sw_loop_create(&(sw_loop_options){0}, &none) == SW_ERROR_BAD_CLOCK && none == NULL);
  CHECK(sw_loop_create(NULL, NULL) == SW_ERROR_NULL_SCHEDULER);
  CHECK(sw_loop_run(NULL, 1) == SW_ERROR_NULL_SCHEDULER && sw_loop_timeout(NULL) == -1);

  open_loop(&world, NULL);
  CHECK(sw_loop_run(world.scheduler, -1) == SW_ERROR_BAD_BUDGET);
  CHECK(sw_loop_run(world.scheduler, NAN) == SW_ERROR_BAD_BUDGET);
  CHECK(sw_blocking_run(world.scheduler) == SW_ERROR_WRONG_HOST);
  close_world(&world);

  open_world(&world);
  CHECK(sw_loop_run(world.scheduler, 1) == SW_ERROR_WRONG_HOST);
  close_world(&world);
}

int main(void) {
  RUN(a_run_keeps_to_its_budget);
  RUN(overdue_tasks_keep_to_the_budget_too);
  RUN(the_timeout_says_when_work_is_due);
  RUN(the_loop_hears_of_changes_from_outside_a_run);
  RUN(bad_input_gets_its_status);
  return 0;
}
