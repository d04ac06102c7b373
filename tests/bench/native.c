/* The core's own cost for a task, with no clock, callback or host. Each line it prints holds the
 * number of tasks queued, whether they were ready or delayed at random, and samples in ns. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "../c/check.h"
#include "scheduler/core.h"

enum {
  SAMPLES = 3,
  LEAST_TASKS = 300000,
  MOST_QUEUED = 10000000,
  /* A larger timer heap would take most of the benchmark's time. */
  MOST_DELAYED = 1000000
};

static void *resize(void *context, void *block, size_t bytes) {
  (void)context;
  if (bytes == 0) {
    free(block);
    return NULL;
  }
  return realloc(block, bytes);
}

static double nanoseconds_each(int queued, bool delayed) {
  sw_core core = {0};
  sw_core_init(&core, (sw_allocator){.resize = resize});
  uint32_t seed = 1;
  double now = 0;
  int scheduled = 0;
  int ran = 0;
  clock_t began = clock();
  while (scheduled < LEAST_TASKS) {
    for (int i = 0; i < queued; i++, scheduled++) {
      double delay = delayed ? next_random(&seed) % 50000 / 1000.0 : 0;
      now += 0.0001;
      CHECK(sw_core_schedule(&core, (sw_priority)(1 + i % 5), now, delay) != SW_NO_SLOT);
    }
    now += 50;
    sw_core_begin_slice(&core, now);
    for (sw_step step = sw_core_next(&core, now); step.slot; step = sw_core_next(&core, now)) {
      ran += step.kind != SW_STEP_BECAME_READY;
    }
    sw_core_end_slice(&core);
  }
  double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
  CHECK(ran == scheduled);
  sw_core_destroy(&core);
  return seconds * 1e9 / ran;
}

static void print_samples(int queued, bool delayed) {
  printf("%d %s", queued, delayed ? "delayed" : "ready");
  for (int i = 0; i < SAMPLES; i++) {
    printf(" %f", nanoseconds_each(queued, delayed));
  }
  puts("");
}

int main(void) {
  for (int queued = 100; queued <= MOST_QUEUED; queued *= 10) {
    print_samples(queued, false);
  }
  for (int queued = 100; queued <= MOST_DELAYED; queued *= 10) {
    print_samples(queued, true);
  }
  return 0;
}
