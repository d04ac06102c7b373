/* A blocking scheduler on a virtual clock and a counting allocator, and jobs that keep a log. */
#ifndef SW_RUNNER_WORLD_H
#define SW_RUNNER_WORLD_H

#include <slicewise/blocking.h>
#include <string.h>

#include "check.h"

typedef struct test_world {
  sw_scheduler *scheduler;
  double now;
  int sleeps;
  int blocks;
  int allocations;
  int failing_allocation; /* counted from 1; none if 0 */
  char log[256];
} test_world;

/* Logs its name when it runs, and the name in capitals when it is cleaned up. */
typedef struct test_job {
  test_world *world;
  int work_left;          /* in steps of 1 ms */
  sw_progress unfinished; /* what it returns while work is left; SW_CONTINUE if 0 */
  void (*when_run)(struct test_job *job);
  void (*when_cleaned)(struct test_job *job);
  struct test_job *other;
  sw_handle handle;
  int runs;
  int cleanups;
  sw_outcome outcome;
  char name;
} test_job;

static inline double world_now(void *context) {
  return ((test_world *)context)->now;
}

static inline void world_sleep(void *context, double ms) {
  test_world *world = context;
  world->now += ms;
  world->sleeps++;
}

static inline void *world_resize(void *context, void *block, size_t bytes) {
  test_world *world = context;
  if (bytes == 0) {
    CHECK(block != NULL);
    world->blocks--;
    free(block);
    return NULL;
  }
  if (++world->allocations == world->failing_allocation) {
    return NULL;
  }
  world->blocks += block == NULL;
  return realloc(block, bytes);
}

static inline sw_blocking_options world_options(test_world *world) {
  return (sw_blocking_options){.allocator = {world_resize, world},
                               .clock = {world_now, world_sleep, world}};
}

static inline void open_world(test_world *world) {
  *world = (test_world){0};
  sw_blocking_options options = world_options(world);
  CHECK(sw_blocking_create(&options, &world->scheduler) == SW_OK);
}

static inline void close_world(test_world *world) {
  sw_destroy(world->scheduler);
  CHECK(world->blocks == 0);
}

static inline void note(test_world *world, char letter) {
  size_t length = strlen(world->log);
  if (letter != 0 && length + 1 < sizeof(world->log)) {
    world->log[length] = letter;
  }
}

static inline sw_progress run_job(sw_scheduler *scheduler, void *data) {
  test_job *job = data;
  CHECK(job->cleanups == 0);
  job->runs++;
  note(job->world, job->name);
  if (job->when_run != NULL) {
    job->when_run(job);
  }
  while (job->work_left > 0 && !sw_should_yield(scheduler)) {
    job->work_left--;
    job->world->now++;
  }
  CHECK(job->cleanups == 0);
  if (job->work_left == 0) {
    return SW_DONE;
  }
  return job->unfinished != SW_DONE ? job->unfinished : SW_CONTINUE;
}

static inline void clean_job(void *data) {
  test_job *job = data;
  CHECK(++job->cleanups == 1);
  job->outcome = sw_task_outcome(job->world->scheduler);
  note(job->world, (char)(job->name & ~' '));
  if (job->when_cleaned != NULL) {
    job->when_cleaned(job);
  }
}

static inline sw_status try_job(test_job *job, sw_priority priority, double delay) {
  return sw_schedule_after(job->world->scheduler, delay, priority, run_job, job, clean_job,
                           &job->handle);
}

static inline void add_job(test_job *job, sw_priority priority, double delay) {
  CHECK(try_job(job, priority, delay) == SW_OK);
}

static inline bool logged(const test_world *world, const char *expected) {
  bool same = strcmp(world->log, expected) == 0;
  if (!same) {
    fprintf(stderr, "the log is \"%s\"\n", world->log);
  }
  return same;
}

static inline bool runs_as(test_world *world, const char *expected) {
  return sw_blocking_run(world->scheduler) == SW_OK && logged(world, expected);
}

#endif
