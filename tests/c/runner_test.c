/* The library's order, slices, delays and statuses, through its public headers. */
#include <math.h>
#include <time.h>

#include "runner_world.h"

static void runs_by_deadline_then_by_arrival(void) {
  test_world world;
  open_world(&world);
  const sw_priority priorities[] = {SW_PRIORITY_IDLE,      SW_PRIORITY_NORMAL,
                                    SW_PRIORITY_LOW,       SW_PRIORITY_USER_BLOCKING,
                                    SW_PRIORITY_IMMEDIATE, SW_PRIORITY_NORMAL};
  test_job jobs[6];
  for (int i = 0; i < 6; i++) {
    jobs[i] = (test_job){.world = &world, .name = (char)('a' + i)};
    add_job(&jobs[i], priorities[i], 0);
  }
  CHECK(logged(&world, ""));
  CHECK(runs_as(&world, "eEdDbBfFcCaA"));
  CHECK(world.sleeps == 0);
  close_world(&world);
}

static void an_old_task_overtakes_an_urgent_newcomer(void) {
  test_world world;
  open_world(&world);
  test_job old = {.world = &world, .name = 'o'};
  test_job urgent = {.world = &world, .name = 'u'};
  add_job(&old, SW_PRIORITY_NORMAL, 0);
  world.now = 4800;
  add_job(&urgent, SW_PRIORITY_USER_BLOCKING, 0);
  CHECK(runs_as(&world, "oOuU"));
  close_world(&world);
}

static void a_continuation_keeps_its_place_and_lets_urgent_work_in(void) {
  test_world world;
  open_world(&world);
  test_job slow = {.world = &world, .name = 's', .work_left = 18};
  test_job later = {.world = &world, .name = 'l'};
  test_job urgent = {.world = &world, .name = 'u'};
  add_job(&slow, SW_PRIORITY_NORMAL, 0);
  add_job(&later, SW_PRIORITY_NORMAL, 0);
  add_job(&urgent, SW_PRIORITY_USER_BLOCKING, 7);
  CHECK(runs_as(&world, "ssuUssSlL"));
  close_world(&world);
}

static void the_slice_length_is_an_option(void) {
  test_world world = {0};
  sw_blocking_options options = world_options(&world);
  options.slice_ms = 20;
  CHECK(sw_blocking_create(&options, &world.scheduler) == SW_OK);
  test_job job = {.world = &world, .name = 'a', .work_left = 60};
  add_job(&job, SW_PRIORITY_NORMAL, 0);
  CHECK(runs_as(&world, "aaaA"));
  close_world(&world);
}

static void outside_a_task_nothing_yields(void) {
  test_world world;
  open_world(&world);
  test_job job = {.world = &world, .name = 'a', .work_left = 60};
  CHECK(run_job(world.scheduler, &job) == SW_DONE);
  CHECK(!sw_should_yield(NULL));
  close_world(&world);
}

static void sleeps_through_delays_but_not_cancelled_ones(void) {
  test_world world;
  open_world(&world);
  test_job jobs[] = {{.world = &world, .name = 'a'},
                     {.world = &world, .name = 'b'},
                     {.world = &world, .name = 'c'}};
  add_job(&jobs[0], SW_PRIORITY_IMMEDIATE, 1000);
  add_job(&jobs[1], SW_PRIORITY_IDLE, 30);
  add_job(&jobs[2], SW_PRIORITY_NORMAL, 9000);
  CHECK(sw_cancel(world.scheduler, jobs[2].handle));
  CHECK(runs_as(&world, "CbBaA"));
  CHECK(world.now == 1000 && world.sleeps == 2);

  /* It can run again, and through a delay that is too long for one timer. */
  test_job far = {.world = &world, .name = 'f'};
  add_job(&far, SW_PRIORITY_NORMAL, 1e10);
  CHECK(runs_as(&world, "CbBaAfF"));
  CHECK(world.now == 1e10 + 1000);
  close_world(&world);
}

static double wall_ms(void) {
  struct timespec time;
  CHECK(timespec_get(&time, TIME_UTC) == TIME_UTC);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void the_defaults_are_the_system_clock_and_malloc(void) {
  test_world world = {0};
  CHECK(sw_blocking_create(NULL, &world.scheduler) == SW_OK);
  test_job job = {.world = &world, .name = 'a'};
  double start = wall_ms();
  CHECK(sw_schedule_after(world.scheduler, 30, SW_PRIORITY_NORMAL, run_job, &job, NULL, NULL) ==
        SW_OK);
  CHECK(runs_as(&world, "a"));
  CHECK(wall_ms() - start >= 29);
  sw_destroy(world.scheduler);
}

static void schedulers_share_nothing(void) {
  test_world first;
  test_world second;
  open_world(&first);
  open_world(&second);
  test_job a = {.world = &first, .name = 'a'};
  test_job b = {.world = &second, .name = 'b'};
  add_job(&a, SW_PRIORITY_NORMAL, 0);
  add_job(&b, SW_PRIORITY_NORMAL, 0);
  CHECK(runs_as(&second, "bB") && logged(&first, ""));
  close_world(&second);
  CHECK(runs_as(&first, "aA"));
  close_world(&first);
}

static void a_refused_task_is_cleaned_up_and_the_queue_is_kept(void) {
  test_world world;
  open_world(&world);
  test_job kept = {.world = &world, .name = 'k'};
  add_job(&kept, SW_PRIORITY_NORMAL, 0);
  const struct {
    sw_status status;
    sw_priority priority;
    sw_scheduler *scheduler;
    sw_task_fn task;
    double delay;
  } calls[] = {
      {SW_ERROR_NULL_SCHEDULER, SW_PRIORITY_NORMAL, NULL, run_job, 0},
      {SW_ERROR_NULL_TASK, SW_PRIORITY_NORMAL, world.scheduler, NULL, 0},
      {SW_ERROR_BAD_PRIORITY, 0, world.scheduler, run_job, 0},
      {SW_ERROR_BAD_PRIORITY, 6, world.scheduler, run_job, 0},
      {SW_ERROR_BAD_DELAY, SW_PRIORITY_NORMAL, world.scheduler, run_job, -1},
      {SW_ERROR_BAD_DELAY, SW_PRIORITY_NORMAL, world.scheduler, run_job, NAN},
      {SW_ERROR_BAD_DELAY, SW_PRIORITY_NORMAL, world.scheduler, run_job, INFINITY},
  };
  for (size_t i = 0; i < sizeof(calls) / sizeof(calls[0]); i++) {
    test_job job = {.world = &world, .name = 'x', .handle = kept.handle};
    CHECK(sw_schedule_after(calls[i].scheduler, calls[i].delay, calls[i].priority, calls[i].task,
                            &job, clean_job, &job.handle) == calls[i].status);
    CHECK(job.handle.id == 0);
  }
  CHECK(runs_as(&world, "XXXXXXXkK"));
  close_world(&world);
}

static sw_status create_with(sw_blocking_options options) {
  sw_scheduler *scheduler = (sw_scheduler *)&options;
  sw_status status = sw_blocking_create(&options, &scheduler);
  CHECK(scheduler == NULL);
  return status;
}

static void run_again(test_job *job) {
  CHECK(sw_blocking_run(job->world->scheduler) == SW_ERROR_ALREADY_RUNNING);
}

static void other_bad_calls_get_a_status(void) {
  CHECK(create_with((sw_blocking_options){.slice_ms = -1}) == SW_ERROR_BAD_SLICE);
  CHECK(create_with((sw_blocking_options){.slice_ms = NAN}) == SW_ERROR_BAD_SLICE);
  CHECK(create_with((sw_blocking_options){.clock.now = world_now}) == SW_ERROR_BAD_CLOCK);
  CHECK(create_with((sw_blocking_options){.clock.sleep = world_sleep}) == SW_ERROR_BAD_CLOCK);
  CHECK(sw_blocking_create(NULL, NULL) == SW_ERROR_NULL_SCHEDULER);
  CHECK(sw_blocking_run(NULL) == SW_ERROR_NULL_SCHEDULER);
  CHECK(!sw_cancel(NULL, (sw_handle){1}));
  sw_destroy(NULL);

  test_world world;
  open_world(&world);
  test_job job = {.world = &world, .name = 'a', .when_run = run_again, .when_cleaned = run_again};
  add_job(&job, SW_PRIORITY_NORMAL, 0);
  CHECK(!sw_cancel(world.scheduler, (sw_handle){0}));
  CHECK(!sw_cancel(world.scheduler, (sw_handle){UINT64_MAX}));
  CHECK(runs_as(&world, "aA"));
  close_world(&world);
}

static void every_status_has_its_own_message(void) {
  const int unknown = SW_ERROR_TOO_MANY_STACKS + 1;
  for (int status = SW_OK; status <= unknown; status++) {
    for (int other = SW_OK; other < status; other++) {
      CHECK(strcmp(sw_status_message(status), sw_status_message(other)) != 0);
    }
  }
}

int main(void) {
  RUN(runs_by_deadline_then_by_arrival);
  RUN(an_old_task_overtakes_an_urgent_newcomer);
  RUN(a_continuation_keeps_its_place_and_lets_urgent_work_in);
  RUN(the_slice_length_is_an_option);
  RUN(outside_a_task_nothing_yields);
  RUN(sleeps_through_delays_but_not_cancelled_ones);
  RUN(the_defaults_are_the_system_clock_and_malloc);
  RUN(schedulers_share_nothing);
  RUN(a_refused_task_is_cleaned_up_and_the_queue_is_kept);
  RUN(other_bad_calls_get_a_status);
  RUN(every_status_has_its_own_message);
  return 0;
}
