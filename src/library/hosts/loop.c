#include <float.h>
#include <slicewise/loop.h>

#include "default_allocator.h"
#include "own_queue.h"

typedef struct loop_host {
  sw_own_queue queue;
  sw_loop_options options;
} loop_host;

static double now(const sw_own_queue *queue) {
  const sw_loop_options *options = &((const loop_host *)queue)->options;
  return sw_runner_read_clock(options->now, options->context);
}

static void changed(sw_own_queue *queue) {
  const sw_loop_options *options = &((loop_host *)queue)->options;
  if (options->on_change != NULL && !queue->scheduler.entered && !queue->scheduler.destroyed) {
    sw_scheduler *auto_yielding = sw_runner_set_auto_yield(NULL);
    options->on_change(options->context);
    sw_runner_set_auto_yield(auto_yielding);
  }
}

sw_status sw_loop_create(const sw_loop_options *options, sw_scheduler **scheduler) {
  if (scheduler == NULL) {
    return SW_ERROR_NULL_SCHEDULER;
  }
  *scheduler = NULL;
  if (options == NULL || options->now == NULL) {
    return SW_ERROR_BAD_CLOCK;
  }
  sw_status status =
      sw_own_queue_create(sw_allocator_or_default(options->allocator), sizeof(loop_host),
                          (sw_host){.now = now, .changed = changed}, options->slice_ms, scheduler);
  if (status == SW_OK) {
    loop_host *host = (loop_host *)*scheduler;
    host->options = *options;
    /* The caller's loop relies on the budget, so even an overdue task keeps to it. */
    host->queue.core.yield_when_overdue = true;
  }
  return status;
}

static double timeout(sw_own_queue *queue, double time) {
  sw_core *core = &queue->core;
  if (sw_core_pending(core) == 0) {
    return -1;
  }
  if (core->in_slice) {
    return 0;
  }
  /* The core makes each request once. Reporting it as failed makes the next call get it again. */
  sw_request request = sw_core_request(core);
  sw_core_request_failed(core);
  return request == SW_REQUEST_SLICE ? 0 : sw_core_timer_delay(core, time);
}

static void run_within(sw_own_queue *queue, double budget) {
  double full_slice = queue->core.slice_length;
  double start = now(queue);
  double time = start;
  do {
    double left = budget - (time - start);
    double length = left < full_slice ? left : full_slice;
    queue->core.slice_length = length > 0 ? length : DBL_MIN;
    sw_own_queue_run_slice(queue, time);
    time = now(queue);
  } while (time - start < budget && timeout(queue, time) == 0);
  queue->core.slice_length = full_slice;
}

sw_status sw_loop_run(sw_scheduler *scheduler, double budget_ms) {
  if (scheduler == NULL) {
    return SW_ERROR_NULL_SCHEDULER;
  }
  if (!(budget_ms >= 0)) {
    return SW_ERROR_BAD_BUDGET;
  }
  sw_own_queue *queue = sw_own_queue_of(scheduler, now);
  sw_status status = queue != NULL ? sw_runner_check_idle(scheduler) : SW_ERROR_WRONG_HOST;
  if (status == SW_OK) {
    sw_runner_enter(scheduler);
    run_within(queue, budget_ms);
    sw_runner_leave(scheduler);
  }
  return status;
}

double sw_loop_timeout(sw_scheduler *scheduler) {
  sw_own_queue *queue = sw_own_queue_of(scheduler, now);
  return queue != NULL ? timeout(queue, now(queue)) : -1;
}
