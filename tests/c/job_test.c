/* Jobs with a stack of their own, on a virtual clock. */
#include <slicewise/job.h>

#include "runner_world.h"

/* One level for each millisecond of work. Each holds a block, and an array on the stack that must
 * survive every pause. Returns false if the job was cancelled. */
static bool descend(test_job *job) { /* NOLINT(misc-no-recursion) */
  if (job->work_left == 0) {
    return true;
  }
  volatile char mark[64];
  char expected = (char)(job->name + job->work_left);
  mark[0] = mark[63] = expected;
  void *block = world_resize(job->world, NULL, 16);
  job->work_left--;
  double before = ++job->world->now;
  int notes = (int)strlen(job->world->log);
  bool cancelled =
      job->unfinished == SW_WAIT ? sw_wait(job->world->scheduler) : sw_yield(job->world->scheduler);
  if (job->world->now != before || (int)strlen(job->world->log) != notes) {
    note(job->world, job->name); /* others ran meanwhile */
  }
  bool finished = !cancelled && descend(job);
  CHECK(mark[0] == expected && mark[63] == expected && job->cleanups == 0);
  if (block != NULL) {
    world_resize(job->world, block, 0);
  }
  return finished;
}

static void run_deep(sw_scheduler *scheduler, void *data) {
  test_job *job = data;
  CHECK(scheduler == job->world->scheduler && ++job->runs == 1);
  note(job->world, job->name);
  if (job->when_run != NULL) {
    job->when_run(job);
  }
  if (!descend(job)) {
    note(job->world, '!');
  }
}

static sw_status try_spawn(test_job *job, sw_priority priority, sw_job_options options) {
  return sw_spawn_with(job->world->scheduler, &options, priority, run_deep, job, clean_job,
                       &job->handle);
}

#ifndef HAS_STACKS

static void spawning_names_the_remedy(void) {
  test_world world;
  open_world(&world);
  test_job job = {.world = &world, .name = 'a'};
  CHECK(try_spawn(&job, SW_PRIORITY_NORMAL, (sw_job_options){0}) == SW_ERROR_NO_STACKS);
  CHECK(strstr(sw_status_message(SW_ERROR_NO_STACKS), "-sASYNCIFY") != NULL);
  CHECK(runs_as(&world, "A") && !sw_yield(world.scheduler));
  close_world(&world);
}

int main(void) {
  RUN(spawning_names_the_remedy);
  return 0;
}

#else

static void spawn(test_job *job, sw_priority priority) {
  CHECK(sw_spawn(job->world->scheduler, priority, run_deep, job, clean_job, &job->handle) == SW_OK);
}

static void jobs_interleave_by_priority_and_take_equal_turns(void) {
  test_world world;
  open_world(&world);
  test_job a = {.world = &world, .name = 'a', .work_left = 12};
  test_job b = {.world = &world, .name = 'b', .work_left = 12};
  test_job low = {.world = &world, .name = 'l', .work_left = 2};
  test_job urgent = {.world = &world, .name = 'u', .work_left = 9};
  spawn(&low, SW_PRIORITY_LOW);
  spawn(&a, SW_PRIORITY_NORMAL);
  spawn(&b, SW_PRIORITY_NORMAL);
  CHECK(try_spawn(&urgent, SW_PRIORITY_USER_BLOCKING, (sw_job_options){.delay_ms = 7}) == SW_OK);
  CHECK(runs_as(&world, "abuUabaAbBlL"));
  CHECK(world.now == 35 && a.outcome == SW_OUTCOME_FINISHED);
  close_world(&world);
}

static void cancel_other(test_job *job) {
  CHECK(sw_cancel(job->world->scheduler, job->other->handle));
  CHECK(!sw_cancel(job->world->scheduler, job->other->handle));
}

static void a_cancelled_job_unwinds_before_its_cleanup(void) {
  test_world world;
  open_world(&world);
  test_job job = {.world = &world, .name = 'a', .work_left = 100};
  test_job stopper = {.world = &world, .name = 'x', .when_run = cancel_other, .other = &job};
  spawn(&job, SW_PRIORITY_NORMAL);
  add_job(&stopper, SW_PRIORITY_NORMAL, 7);
  CHECK(runs_as(&world, "axXa!A"));
  CHECK(job.work_left == 90 && job.outcome == SW_OUTCOME_CANCELLED);
  close_world(&world);
}

static void a_job_cancelled_before_its_start_never_runs(void) {
  test_world world;
  open_world(&world);
  test_job job = {.world = &world, .name = 'a'};
  spawn(&job, SW_PRIORITY_NORMAL);
  CHECK(sw_cancel(world.scheduler, job.handle));
  CHECK(runs_as(&world, "A"));
  close_world(&world);
}

static void a_job_waits_for_a_wake_or_a_cancel(void) {
  test_world world;
  open_world(&world);
  test_job job = {.world = &world, .name = 'a', .work_left = 9, .unfinished = SW_WAIT};
  spawn(&job, SW_PRIORITY_NORMAL);
  CHECK(runs_as(&world, "a") && job.work_left == 8);
  CHECK(sw_wake(world.scheduler, job.handle));
  CHECK(runs_as(&world, "a") && job.work_left == 7);
  CHECK(sw_cancel(world.scheduler, job.handle));
  CHECK(runs_as(&world, "a!A"));
  close_world(&world);
}

static void destroy_scheduler(test_job *job) {
  sw_destroy(job->world->scheduler);
}

static void destroying_unwinds_paused_jobs(void) {
  test_world world;
  open_world(&world);
  test_job waiting = {.world = &world, .name = 'w', .work_left = 9, .unfinished = SW_WAIT};
  spawn(&waiting, SW_PRIORITY_NORMAL);
  CHECK(runs_as(&world, "w"));
  close_world(&world);
  CHECK(logged(&world, "w!W"));

  open_world(&world);
  test_job paused = {.world = &world, .name = 'p', .work_left = 99};
  test_job destroyer = {
      .world = &world, .name = 'd', .work_left = 9, .when_run = destroy_scheduler};
  spawn(&paused, SW_PRIORITY_NORMAL);
  spawn(&destroyer, SW_PRIORITY_NORMAL);
  CHECK(runs_as(&world, "pd!Dp!P") && world.blocks == 0);
}

static void yield_in_vain(test_job *job) {
  job->world->now += 10;
  CHECK(!sw_yield(job->world->scheduler) && !sw_wait(job->world->scheduler));
  note(job->world, '.');
}

static void outside_a_job_nothing_pauses(void) {
  test_world world;
  open_world(&world);
  CHECK(!sw_yield(NULL) && !sw_yield(world.scheduler));
  test_job plain = {.world = &world, .name = 'p', .when_run = yield_in_vain};
  test_job victim = {.world = &world, .name = 'v', .when_cleaned = yield_in_vain};
  test_job job = {.world = &world, .name = 'a', .when_run = cancel_other, .other = &victim};
  add_job(&plain, SW_PRIORITY_IMMEDIATE, 0);
  spawn(&job, SW_PRIORITY_NORMAL);
  add_job(&victim, SW_PRIORITY_IDLE, 0);
  CHECK(runs_as(&world, "p.PaV.A"));
  close_world(&world);
}

static void a_thousand_jobs_are_paused_at_once(void) {
  static test_job jobs[1000];
  test_world world;
  open_world(&world);
  for (int i = 0; i < 1000; i++) {
    jobs[i] = (test_job){.world = &world, .work_left = 2, .unfinished = SW_WAIT};
    CHECK(try_spawn(&jobs[i], SW_PRIORITY_NORMAL, (sw_job_options){.stack_size = 9999}) == SW_OK);
  }
  CHECK(sw_blocking_run(world.scheduler) == SW_OK && world.now == 1000);
  close_world(&world);
  CHECK(jobs[0].cleanups == 1 && jobs[999].cleanups == 1);
}

static void a_larger_stack_holds_a_deeper_job(void) {
  test_world world;
  open_world(&world);
  test_job job = {.world = &world, .work_left = 20000};
  CHECK(try_spawn(&job, SW_PRIORITY_NORMAL, (sw_job_options){.stack_size = 1 << 24}) == SW_OK);
  CHECK(sw_blocking_run(world.scheduler) == SW_OK && job.work_left == 0);
  close_world(&world);
}

static void a_refused_job_is_cleaned_up(void) {
  test_world world;
  open_world(&world);
  const size_t bad_sizes[] = {4095, SIZE_MAX};
  for (int i = 0; i < 2; i++) {
    test_job job = {.world = &world, .name = 's'};
    sw_job_options options = {.stack_size = bad_sizes[i]};
    CHECK(try_spawn(&job, SW_PRIORITY_NORMAL, options) == SW_ERROR_BAD_STACK_SIZE);
  }
  CHECK(sw_spawn(world.scheduler, SW_PRIORITY_NORMAL, NULL, NULL, NULL, NULL) ==
        SW_ERROR_NULL_TASK);
  CHECK(logged(&world, "SS"));
  close_world(&world);

  int failing = 1;
  for (sw_status status = SW_ERROR_NO_MEMORY; status != SW_OK; failing++) {
    open_world(&world);
    world.failing_allocation = world.allocations + failing;
    test_job job = {.world = &world, .name = 'a'};
    status = try_spawn(&job, SW_PRIORITY_NORMAL, (sw_job_options){0});
    CHECK(runs_as(&world, status == SW_OK ? "aA" : "A"));
    close_world(&world);
  }
  CHECK(failing > 4);
}

int main(void) {
  RUN(jobs_interleave_by_priority_and_take_equal_turns);
  RUN(a_cancelled_job_unwinds_before_its_cleanup);
  RUN(a_job_cancelled_before_its_start_never_runs);
  RUN(a_job_waits_for_a_wake_or_a_cancel);
  RUN(destroying_unwinds_paused_jobs);
  RUN(outside_a_job_nothing_pauses);
  RUN(a_thousand_jobs_are_paused_at_once);
  RUN(a_larger_stack_holds_a_deeper_job);
  RUN(a_refused_job_is_cleaned_up);
  return 0;
}

#endif
