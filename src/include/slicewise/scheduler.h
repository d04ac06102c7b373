/* Tasks that run in the order of their deadlines, a slice of time at a go.
 *
 * A host makes the scheduler and runs its tasks: see <slicewise/emscripten.h> and
 * <slicewise/blocking.h>. Schedulers share nothing, and each belongs to one thread at a time. Every
 * function here may be called from a task or a cleanup. Times are in milliseconds. */
#ifndef SLICEWISE_SCHEDULER_H
#define SLICEWISE_SCHEDULER_H

#include <stdbool.h>
#include <stdint.h>

#include "priority.h"
#include "status.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sw_scheduler sw_scheduler;

/* What a task returns. */
typedef enum sw_progress {
  SW_DONE = 0,
  SW_CONTINUE = 1 /* end the slice and call me again: the task keeps its deadline and its handle */
} sw_progress;

/* A task. Nothing interrupts it, so long work asks sw_should_yield between its steps, keeps its
 * place in `data`, and returns SW_CONTINUE. */
typedef sw_progress (*sw_task_fn)(sw_scheduler *scheduler, void *data);

/* Releases a task's data. `free` will do. */
typedef void (*sw_cleanup_fn)(void *data);

/* Names one task of one scheduler. It may be copied, and kept for as long as that scheduler lives:
 * it never comes to name another task. A zeroed handle names none. */
typedef struct sw_handle {
  uint64_t id;
} sw_handle;

/* Queues `task`, which never runs before this call returns. `data`, `cleanup` and `handle` may be
 * null. The task's handle is stored in `*handle`, or on an error a zeroed one.
 *
 * `cleanup(data)` runs exactly once, whatever happens: when the task is done or cancelled, when its
 * scheduler is destroyed, or before this call returns an error. */
sw_status sw_schedule(sw_scheduler *scheduler, sw_priority priority, sw_task_fn task, void *data,
                      sw_cleanup_fn cleanup, sw_handle *handle);

/* The same, for a task that starts `delay_ms` from now. Its deadline counts from that start. */
sw_status sw_schedule_after(sw_scheduler *scheduler, double delay_ms, sw_priority priority,
                            sw_task_fn task, void *data, sw_cleanup_fn cleanup, sw_handle *handle);

/* Cancels a task for good, and runs its cleanup. If it is the running task, the cleanup waits until
 * it has returned, and SW_CONTINUE is ignored. False, and nothing happens, if the task was done or
 * cancelled already, or `scheduler` is null. */
bool sw_cancel(sw_scheduler *scheduler, sw_handle handle);

/* Whether the running task should return now: its slice is used up, or it was cancelled. It reads
 * the clock, so ask after some microseconds of work rather than after each tiny step. False outside
 * a task, so that a task's function can also be called directly to do all its work at once. */
bool sw_should_yield(const sw_scheduler *scheduler);

/* Cancels every task and frees the scheduler. Called from one of its tasks, it frees the scheduler
 * once that task has returned. Null is ignored. */
void sw_destroy(sw_scheduler *scheduler);

#ifdef __cplusplus
}
#endif

#endif
