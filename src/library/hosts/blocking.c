#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for clock_gettime */

#include <slicewise/blocking.h>
#include <time.h>

#include "default_allocator.h"
#include "own_queue.h"

typedef struct blocking_host {
  sw_own_queue queue;
  sw_clock clock;
} blocking_host;

static double system_now(void *context) {
  (void)context;
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void system_sleep(void *context, double ms) {
  (void)context;
  /* Rounded up, so as not to wake just before the task is due. */
  int64_t nanoseconds = (int64_t)(ms * 1e6) + 1;
  struct timespec time = {.tv_sec = (time_t)(nanoseconds / 1000000000),
                          .tv_nsec = (long)(nanoseconds % 1000000000)};
  nanosleep(&time, NULL);
}

static double now(const sw_own_queue *queue) {
  const sw_clock *clock = &((const blocking_host *)queue)->clock;
  return sw_runner_read_clock(clock->now, clock->context);
}

sw_status sw_blocking_create(const sw_blocking_options *options, sw_scheduler **scheduler) {
  if (scheduler == NULL) {
    return SW_ERROR_NULL_SCHEDULER;
  }
  *scheduler = NULL;
  sw_blocking_options chosen = options != NULL ? *options : (sw_blocking_options){0};
  if ((chosen.clock.now == NULL) != (chosen.clock.sleep == NULL)) {
    return SW_ERROR_BAD_CLOCK;
  }
  if (chosen.clock.now == NULL) {
    chosen.clock.now = system_now;
    chosen.clock.sleep = system_sleep;
  }
  sw_status status =
      sw_own_queue_create(sw_allocator_or_default(chosen.allocator), sizeof(blocking_host),
                          (sw_host){.now = now}, chosen.slice_ms, scheduler);
  if (status == SW_OK) {
    ((blocking_host *)*scheduler)->clock = chosen.clock;
  }
  return status;
}

static void run_until_empty(blocking_host *host) {
  sw_own_queue *queue = &host->queue;
  while (sw_core_pending(&queue->core) > 0) {
    if (sw_core_request(&queue->core) == SW_REQUEST_SLICE) {
      sw_own_queue_run_slice(queue, now(queue));
    } else {
      host->clock.sleep(host->clock.context, sw_core_timer_delay(&queue->core, now(queue)));
      sw_own_queue_timer_fired(queue);
    }
  }
}

sw_status sw_blocking_run(sw_scheduler *scheduler) {
  if (scheduler == NULL) {
    return SW_ERROR_NULL_SCHEDULER;
  }
  sw_own_queue *queue = sw_own_queue_of(scheduler, now);
  sw_status status = queue != NULL ? sw_runner_check_idle(scheduler) : SW_ERROR_WRONG_HOST;
  if (status == SW_OK) {
    sw_runner_enter(scheduler);
    run_until_empty((blocking_host *)queue);
    sw_runner_leave(scheduler);
  }
  return status;
}
