/* Pausing, waiting, changing priority, failing, and what a cleanup learns. */
#include "runner_world.h"

static void wake_other(test_job *job) {
  CHECK(sw_wake(job->world->scheduler, job->other->handle));
}

static void a_short_task_does_not_wait_for_the_whole_of_a_paused_one(void) {
  test_world world;
  open_world(&world);
  test_job big = {.world = &world, .name = 'b', .work_left = 18, .unfinished = SW_PAUSE};
  test_job small = {.world = &world, .name = 's', .work_left = 1};
  add_job(&big, SW_PRIORITY_NORMAL, 0);
  add_job(&small, SW_PRIORITY_NORMAL, 7);
  CHECK(runs_as(&world, "bbsSbbB"));
  close_world(&world);
}

static void paused_tasks_take_equal_turns(void) {
  test_world world;
  open_world(&world);
  test_job jobs[3];
  for (int i = 0; i < 3; i++) {
    jobs[i] = (test_job){
        .world = &world, .name = (char)('a' + i), .work_left = 15, .unfinished = SW_PAUSE};
    add_job(&jobs[i], SW_PRIORITY_NORMAL, 0);
  }
  CHECK(runs_as(&world, "abcabcaAbBcC"));
  close_world(&world);
}

static void the_run_returns_while_a_task_waits_and_a_wake_queues_it(void) {
  test_world world;
  open_world(&world);
  test_job job = {.world = &world, .name = 'a', .work_left = 8, .unfinished = SW_WAIT};
  add_job(&job, SW_PRIORITY_NORMAL, 0);
  CHECK(!sw_wake(world.scheduler, job.handle));
  CHECK(runs_as(&world, "a"));
  CHECK(runs_as(&world, "a") && world.sleeps == 0);
  CHECK(sw_wake(world.scheduler, job.handle));
  CHECK(!sw_wake(world.scheduler, job.handle));
  CHECK(runs_as(&world, "aaA"));
  CHECK(!sw_wake(world.scheduler, job.handle) && !sw_wake(NULL, job.handle));
  close_world(&world);
}

static void a_wake_during_the_turn_is_not_lost(void) {
  test_world world;
  open_world(&world);
  test_job job = {
      .world = &world, .name = 'a', .work_left = 8, .unfinished = SW_WAIT, .when_run = wake_other};
  job.other = &job;
  add_job(&job, SW_PRIORITY_NORMAL, 0);
  CHECK(runs_as(&world, "aaA"));
  close_world(&world);
}

static void a_waiting_task_can_be_cancelled_or_destroyed(void) {
  test_world world;
  open_world(&world);
  test_job a = {.world = &world, .name = 'a', .work_left = 8, .unfinished = SW_WAIT};
  test_job b = {.world = &world, .name = 'b', .work_left = 8, .unfinished = SW_WAIT};
  add_job(&a, SW_PRIORITY_NORMAL, 0);
  add_job(&b, SW_PRIORITY_NORMAL, 0);
  CHECK(runs_as(&world, "ab"));
  CHECK(sw_cancel(world.scheduler, b.handle));
  close_world(&world);
  CHECK(logged(&world, "abBA"));
  CHECK(a.outcome == SW_OUTCOME_CANCELLED && b.outcome == SW_OUTCOME_CANCELLED);
}

static void demote_other(test_job *job) {
  CHECK(sw_set_priority(job->world->scheduler, job->other->handle, SW_PRIORITY_IDLE) == SW_OK);
}

static void a_priority_changes_in_every_state(void) {
  test_world world;
  open_world(&world);
  test_job waiting = {.world = &world, .name = 'w', .work_left = 6, .unfinished = SW_WAIT};
  add_job(&waiting, SW_PRIORITY_IDLE, 0);
  CHECK(runs_as(&world, "w"));

  test_job running = {.world = &world, .name = 'u', .work_left = 6, .when_run = demote_other};
  test_job ready = {.world = &world, .name = 'r'};
  test_job delayed = {.world = &world, .name = 'd'};
  test_job normal = {.world = &world, .name = 'n'};
  running.other = &running;
  add_job(&running, SW_PRIORITY_NORMAL, 0);
  add_job(&normal, SW_PRIORITY_NORMAL, 0);
  add_job(&ready, SW_PRIORITY_IDLE, 0);
  add_job(&delayed, SW_PRIORITY_IDLE, 3);
  const test_job *promoted[] = {&ready, &delayed, &waiting};
  for (int i = 0; i < 3; i++) {
    CHECK(sw_set_priority(world.scheduler, promoted[i]->handle, SW_PRIORITY_USER_BLOCKING) ==
          SW_OK);
  }
  CHECK(sw_wake(world.scheduler, waiting.handle));
  CHECK(runs_as(&world, "wrRwWudDnNuU"));

  CHECK(sw_set_priority(world.scheduler, ready.handle, SW_PRIORITY_LOW) == SW_OK);
  CHECK(sw_set_priority(world.scheduler, ready.handle, 0) == SW_ERROR_BAD_PRIORITY);
  CHECK(sw_set_priority(NULL, ready.handle, SW_PRIORITY_LOW) == SW_ERROR_NULL_SCHEDULER);
  close_world(&world);
}

static void a_priority_that_cannot_change_loses_no_task(void) {
  test_world world;
  open_world(&world);
  static test_job jobs[200];
  int refusals = 0;
  for (int i = 0; i < 200; i++) {
    jobs[i] = (test_job){.world = &world};
    add_job(&jobs[i], SW_PRIORITY_LOW, 0);
    world.failing_allocation = world.allocations + 1;
    sw_status status = sw_set_priority(world.scheduler, jobs[i].handle, SW_PRIORITY_NORMAL);
    world.failing_allocation = 0;
    CHECK(status == SW_OK || status == SW_ERROR_NO_MEMORY);
    refusals += status != SW_OK;
  }
  CHECK(refusals > 0 && sw_blocking_run(world.scheduler) == SW_OK);
  for (int i = 0; i < 200; i++) {
    CHECK(jobs[i].runs == 1 && jobs[i].cleanups == 1);
  }
  close_world(&world);
}

static void fail_twice(test_job *job) {
  CHECK(sw_task_outcome(job->world->scheduler) == SW_OUTCOME_NONE);
  sw_fail(job->world->scheduler, "!");
  sw_fail(job->world->scheduler, "?");
}

static void note_failure(void *context, const char *message) {
  note(context, message[0]);
}

static void a_cleanup_learns_how_its_task_ended(void) {
  test_world world;
  open_world(&world);
  sw_on_failure(world.scheduler, note_failure, &world);
  test_job finished = {.world = &world, .name = 'a'};
  test_job cancelled = {.world = &world, .name = 'c'};
  test_job failed = {.world = &world, .name = 'f', .work_left = 9, .when_run = fail_twice};
  test_job refused = {.world = &world, .name = 'r'};
  add_job(&finished, SW_PRIORITY_NORMAL, 0);
  add_job(&cancelled, SW_PRIORITY_NORMAL, 0);
  add_job(&failed, SW_PRIORITY_NORMAL, 0);
  CHECK(try_job(&refused, SW_PRIORITY_NORMAL, -1) == SW_ERROR_BAD_DELAY);
  sw_cancel(world.scheduler, cancelled.handle);
  sw_fail(world.scheduler, "outside");
  CHECK(runs_as(&world, "RCaAf!F"));
  CHECK(finished.outcome == SW_OUTCOME_FINISHED && cancelled.outcome == SW_OUTCOME_CANCELLED);
  CHECK(failed.outcome == SW_OUTCOME_FAILED && refused.outcome == SW_OUTCOME_FAILED);
  CHECK(sw_task_outcome(world.scheduler) == SW_OUTCOME_NONE);
  close_world(&world);
}

typedef struct retry {
  sw_scheduler *scheduler;
  sw_priority priority;
  int cleanups;
  int refusals;
} retry;

static sw_progress do_nothing(sw_scheduler *scheduler, void *data) {
  (void)scheduler;
  (void)data;
  return SW_DONE;
}

static void schedule_again(void *data) {
  retry *again = data;
  again->cleanups++;
  sw_status status =
      sw_schedule(again->scheduler, again->priority, do_nothing, again, schedule_again, NULL);
  again->refusals += status != SW_OK;
}

static void a_cleanup_that_schedules_its_task_again_does_not_recurse(void) {
  test_world world;
  open_world(&world);
  retry bad = {.scheduler = world.scheduler, .priority = 0};
  for (int round = 1; round <= 2; round++) {
    schedule_again(&bad);
    CHECK(bad.cleanups == 2 * round && bad.refusals == 2 * round);
  }
  retry good = {.scheduler = world.scheduler, .priority = SW_PRIORITY_NORMAL};
  sw_schedule(world.scheduler, SW_PRIORITY_NORMAL, do_nothing, &good, schedule_again, NULL);
  close_world(&world);
  /* One for the cancel, and one for the first refusal. */
  CHECK(good.cleanups == 2 && good.refusals == 2);
}

static void destroy_scheduler(test_job *job) {
  sw_destroy(job->world->scheduler);
}

static void the_cleanup_of_a_refused_task_may_destroy_the_scheduler(void) {
  test_world world;
  open_world(&world);
  test_job job = {.world = &world, .name = 'a', .when_cleaned = destroy_scheduler};
  CHECK(try_job(&job, SW_PRIORITY_NORMAL, -1) == SW_ERROR_BAD_DELAY);
  CHECK(world.blocks == 0);
}

int main(void) {
  RUN(a_short_task_does_not_wait_for_the_whole_of_a_paused_one);
  RUN(paused_tasks_take_equal_turns);
  RUN(the_run_returns_while_a_task_waits_and_a_wake_queues_it);
  RUN(a_wake_during_the_turn_is_not_lost);
  RUN(a_waiting_task_can_be_cancelled_or_destroyed);
  RUN(a_priority_changes_in_every_state);
  RUN(a_priority_that_cannot_change_loses_no_task);
  RUN(a_cleanup_learns_how_its_task_ended);
  RUN(a_cleanup_that_schedules_its_task_again_does_not_recurse);
  RUN(the_cleanup_of_a_refused_task_may_destroy_the_scheduler);
  return 0;
}
