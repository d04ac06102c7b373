/* Each cleanup runs once and nothing leaks: through cancels, destruction and failed allocations. */
#include "library/runner/runner.h"
#include "runner_world.h"

static void cancel_other(test_job *job) {
  CHECK(sw_cancel(job->world->scheduler, job->other->handle));
  CHECK(!sw_cancel(job->world->scheduler, job->other->handle));
}

static void destroy_scheduler(test_job *job) {
  sw_destroy(job->world->scheduler);
}

static void schedule_other(test_job *job) {
  add_job(job->other, SW_PRIORITY_NORMAL, 0);
}

static void be_refused(test_job *job) {
  CHECK(try_job(job->other, SW_PRIORITY_NORMAL, 0) == SW_ERROR_DESTROYED);
  CHECK(sw_blocking_run(job->world->scheduler) == SW_ERROR_DESTROYED);
  sw_destroy(job->world->scheduler);
}

static void a_cancel_between_slices_is_final(void) {
  test_world world;
  open_world(&world);
  test_job slow = {.world = &world, .name = 's', .work_left = 100};
  test_job stopper = {.world = &world, .name = 'x', .when_run = cancel_other, .other = &slow};
  add_job(&slow, SW_PRIORITY_NORMAL, 0);
  add_job(&stopper, SW_PRIORITY_IMMEDIATE, 7);
  CHECK(runs_as(&world, "ssxSX"));
  close_world(&world);
}

static void a_task_that_cancels_itself_is_told_to_yield_and_does_not_continue(void) {
  test_world world;
  open_world(&world);
  test_job job = {.world = &world, .name = 'a', .work_left = 9, .when_run = cancel_other};
  test_job next = {.world = &world, .name = 'b', .work_left = 9};
  job.other = &job;
  add_job(&job, SW_PRIORITY_NORMAL, 0);
  add_job(&next, SW_PRIORITY_NORMAL, 0);
  CHECK(runs_as(&world, "aAbbB"));
  CHECK(job.work_left == 9);
  close_world(&world);
}

static void a_cleanup_may_schedule(void) {
  test_world world;
  open_world(&world);
  test_job heir = {.world = &world, .name = 'h'};
  test_job job = {.world = &world, .name = 'a', .when_cleaned = schedule_other, .other = &heir};
  add_job(&job, SW_PRIORITY_NORMAL, 0);
  CHECK(sw_cancel(world.scheduler, job.handle));
  CHECK(!sw_cancel(world.scheduler, job.handle));
  CHECK(runs_as(&world, "AhH"));
  close_world(&world);
}

static void destroying_cleans_up_and_refuses_new_tasks(void) {
  test_world world;
  open_world(&world);
  test_job late = {.world = &world, .name = 'l'};
  test_job ready = {.world = &world, .name = 'r', .when_cleaned = be_refused, .other = &late};
  test_job delayed = {.world = &world, .name = 'd'};
  add_job(&ready, SW_PRIORITY_NORMAL, 0);
  add_job(&delayed, SW_PRIORITY_NORMAL, 50);
  close_world(&world);
  CHECK(logged(&world, "RLD"));
}

static void a_task_or_a_cleanup_may_destroy_its_scheduler(void) {
  const char *expected[] = {"aDA", "aaAD", "AD"};
  for (int way = 0; way < 3; way++) {
    test_world world;
    open_world(&world);
    test_job job = {.world = &world, .name = 'a', .work_left = 9};
    test_job delayed = {.world = &world, .name = 'd'};
    *(way == 0 ? &job.when_run : &job.when_cleaned) = destroy_scheduler;
    add_job(&job, SW_PRIORITY_NORMAL, 0);
    add_job(&delayed, SW_PRIORITY_NORMAL, 50);
    CHECK(way == 2 ? sw_cancel(world.scheduler, job.handle)
                   : sw_blocking_run(world.scheduler) == SW_OK);
    CHECK(logged(&world, expected[way]));
    CHECK(world.blocks == 0 && world.sleeps == 0);
  }
}

static void old_handles_stay_harmless_when_generations_wrap(void) {
  test_world world;
  open_world(&world);
  test_job jobs[8];
  for (int i = 0; i < 8; i++) {
    jobs[i] = (test_job){.world = &world};
    add_job(&jobs[i], SW_PRIORITY_NORMAL, 0);
    for (int earlier = 0; earlier < i; earlier++) {
      CHECK(!sw_cancel(world.scheduler, jobs[earlier].handle));
    }
    CHECK(sw_blocking_run(world.scheduler) == SW_OK && jobs[i].runs == 1);
    if (i == 1) {
      /* As if its one record had been used four thousand million times more. */
      CHECK(world.scheduler->highest == 1);
      world.scheduler->records[1].generation = UINT32_MAX - 1;
    }
  }
  CHECK(world.scheduler->records[1].generation == 0 && world.scheduler->highest == 2);
  close_world(&world);
}

enum {
  JOBS = 600
};

typedef struct random_program {
  test_world world; /* first, so that a job can find the rest */
  test_job jobs[JOBS];
  bool must_run[JOBS];
  int made;
  int refused;
  uint32_t seed;
} random_program;

static void act_at_random(test_job *from);

static void schedule_at_random(random_program *program) {
  int i = program->made++;
  uint32_t bits = next_random(&program->seed);
  program->jobs[i] = (test_job){.world = &program->world,
                                .work_left = (int)(bits % 8),
                                .when_run = act_at_random,
                                .when_cleaned = bits & 8 ? act_at_random : NULL};
  program->must_run[i] = true;
  sw_status status = try_job(&program->jobs[i], 1 + bits % 5, bits & 16 ? bits % 40 : 0);
  if (status != SW_OK) {
    CHECK(status == SW_ERROR_NO_MEMORY && program->jobs[i].cleanups == 1);
    program->must_run[i] = false;
    program->refused++;
  }
}

static void act_at_random(test_job *from) {
  random_program *program = (random_program *)from->world;
  for (int i = 0; i < 2 && program->made < JOBS; i++) {
    schedule_at_random(program);
  }
  uint32_t victim = next_random(&program->seed) % JOBS;
  if (program->jobs[victim].cleanups > 0) {
    CHECK(!sw_cancel(program->world.scheduler, program->jobs[victim].handle));
  } else if (sw_cancel(program->world.scheduler, program->jobs[victim].handle)) {
    program->must_run[victim] = false;
  }
}

/* False if the program ended before the allocation that was to fail. */
static bool survives(uint32_t seed, int failing_allocation) {
  static random_program program;
  program = (random_program){.world.failing_allocation = failing_allocation, .seed = seed};
  sw_blocking_options options = world_options(&program.world);
  sw_status status = sw_blocking_create(&options, &program.world.scheduler);
  CHECK(status == (failing_allocation == 1 ? SW_ERROR_NO_MEMORY : SW_OK));
  if (status == SW_OK) {
    while (program.made < 40) {
      schedule_at_random(&program);
    }
    CHECK(sw_blocking_run(program.world.scheduler) == SW_OK);
    CHECK(program.made == JOBS && program.refused <= 1);
  }
  for (int i = 0; i < program.made; i++) {
    const test_job *job = &program.jobs[i];
    CHECK(job->cleanups == 1);
    CHECK(!program.must_run[i] || (job->runs > 0 && job->work_left == 0));
  }
  close_world(&program.world);
  return program.world.allocations >= failing_allocation;
}

static void every_allocation_fails_in_turn(void) {
  for (uint32_t seed = 1; seed <= 20; seed++) {
    int failing = 1;
    while (survives(seed, failing)) {
      failing++;
    }
    CHECK(failing > 12); /* each table grew several times */
  }
}

int main(void) {
  RUN(a_cancel_between_slices_is_final);
  RUN(a_task_that_cancels_itself_is_told_to_yield_and_does_not_continue);
  RUN(a_cleanup_may_schedule);
  RUN(destroying_cleans_up_and_refuses_new_tasks);
  RUN(a_task_or_a_cleanup_may_destroy_its_scheduler);
  RUN(old_handles_stay_harmless_when_generations_wrap);
  RUN(every_allocation_fails_in_turn);
  return 0;
}
