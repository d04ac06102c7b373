/* Tasks that run in the order of their deadlines, a slice of time at a go.
 *
 * A host makes the scheduler and runs its tasks: see <slicewise/emscripten.h>, <slicewise/loop.h>
 * and <slicewise/blocking.h>. Schedulers share nothing, and each belongs to one thread at a time.
 * Every function here may be called from a task or a cleanup, and treats a job with a stack
 * (see <slicewise/job.h>) as a task. Times are in milliseconds. */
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

/* What a task returns. Each but the first ends the slice, and the task keeps its handle. */
typedef enum sw_progress {
  SW_DONE = 0,
  SW_CONTINUE = 1, /* call me again: I keep my deadline, so newer tasks of my priority wait */
  SW_PAUSE = 2, /* call me again, after newer tasks of my priority and in turn with paused ones */
  SW_WAIT = 3   /* call me again once sw_wake has been called */
} sw_progress;

/* A task. Nothing interrupts it, so long work asks sw_should_yield between its steps, keeps its
 * place in `data`, and returns SW_PAUSE. */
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
 * scheduler is destroyed, or before this call returns an error. There is one exception, which stops
 * a cleanup that schedules its task again from recursing for ever. If this call fails inside a
 * cleanup that a failed call on the same scheduler is running, it runs no cleanup, and `data` is
 * still the caller's. A null scheduler cannot keep track of that, so never retry on one. */
sw_status sw_schedule(sw_scheduler *scheduler, sw_priority priority, sw_task_fn task, void *data,
                      sw_cleanup_fn cleanup, sw_handle *handle);

/* The same, for a task that starts `delay_ms` from now. Its deadline counts from that start. */
sw_status sw_schedule_after(sw_scheduler *scheduler, double delay_ms, sw_priority priority,
                            sw_task_fn task, void *data, sw_cleanup_fn cleanup, sw_handle *handle);

/* Cancels a task for good, and runs its cleanup. If it is the running task, the cleanup waits until
 * it has returned, and what it returns is ignored. If it is a job with a stack that has started,
 * the cleanup waits until the job's function has returned. False, and nothing happens, if the task
 * was done or cancelled already, or `scheduler` is null. */
bool sw_cancel(sw_scheduler *scheduler, sw_handle handle);

/* Queues a waiting task again, with a new deadline. A task that is woken during its own turn does
 * not wait at the end of that turn, and a job with a stack that is woken at any time does not wait
 * in its next sw_wait. So no wake-up is lost. False, and nothing happens, if the task has ended, or
 * is a plain task that is neither waiting nor running. */
bool sw_wake(sw_scheduler *scheduler, sw_handle handle);

/* Gives a task another priority, and the deadline that it would have had with that priority. On
 * React's own `scheduler` the new deadline counts from now. A task that has ended is ignored. */
sw_status sw_set_priority(sw_scheduler *scheduler, sw_handle handle, sw_priority priority);

/* Whether the running task should return now: its slice is used up, or it was cancelled. It reads
 * the clock, so ask after some microseconds of work rather than after each tiny step. False outside
 * a task, so that a task's function can also be called directly to do all its work at once. */
bool sw_should_yield(const sw_scheduler *scheduler);

/* How a task ended. */
typedef enum sw_outcome {
  SW_OUTCOME_NONE = 0,
  SW_OUTCOME_FINISHED = 1,
  SW_OUTCOME_CANCELLED = 2, /* by sw_cancel or sw_destroy */
  SW_OUTCOME_FAILED = 3     /* it called sw_fail, it threw, or it could not be scheduled */
} sw_outcome;

/* Tells a cleanup how its task ended. SW_OUTCOME_NONE outside a cleanup. SW_OUTCOME_FAILED for a
 * null scheduler, since no task can be scheduled there. */
sw_outcome sw_task_outcome(const sw_scheduler *scheduler);

/* Marks the running task as failed, and reports `message`, which may be null, at once. The task
 * should then return, and is not called again. Nothing happens outside a task, or if the task has
 * failed already or was cancelled: the errors that a cancel causes are no failures. */
void sw_fail(sw_scheduler *scheduler, const char *message);

/* Receives the message of sw_fail, which is valid only during the call. */
typedef void (*sw_failure_fn)(void *context, const char *message);

/* Chooses where sw_fail reports. By default, or with a null `handler`, the message goes to stderr,
 * or under Emscripten to the event loop as an uncaught Error. */
void sw_on_failure(sw_scheduler *scheduler, sw_failure_fn handler, void *context);

/* Cancels every task and frees the scheduler. Called from one of its tasks or cleanups, it frees
 * the scheduler once that has returned. <slicewise/job.h> says what happens to paused jobs with
 * stacks. Null is ignored. */
void sw_destroy(sw_scheduler *scheduler);

#ifdef __cplusplus
}
#endif

#endif
