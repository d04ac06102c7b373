/* The scheduler's core: every decision, and no action.
 *
 * It is a step machine. The caller passes in the time, in milliseconds, and keeps the callbacks by
 * slot. One slice goes like this:
 *
 *   1. sw_core_begin_slice.
 *   2. sw_core_next, again and again, until its step ends the slice. Run each task it hands out,
 *      and call sw_core_continue if that task has more to do.
 *   3. sw_core_end_slice, also when a task threw.
 *
 * After a slice, a schedule, a cancel or a host timer, ask sw_core_request what the host must do.
 * So no callback runs above a frame of the core, and an exception never unwinds one. */
#ifndef SW_CORE_H
#define SW_CORE_H

#include "queues.h"

enum {
  SW_DEFAULT_SLICE_MS = 5,
  SW_MAX_TASKS = 12000000
};

/* The pool doubles only while at least half of its entries are live. */
_Static_assert(5 * SW_MAX_TASKS <= 1 << SW_SLOT_BITS, "every slot must fit in a task's link");

typedef enum sw_step_kind {
  /* The slice is over, because: */
  SW_STEP_NONE_READY = 0,
  SW_STEP_TIME_UP = 1,
  SW_STEP_PAINT = 2,
  SW_STEP_CONTINUATION = 3,
  /* The slice goes on, and the step names a task: */
  SW_STEP_BECAME_READY = 4, /* its delay is over; nothing to run yet */
  SW_STEP_RUN = 5,
  SW_STEP_RUN_OVERDUE = 6
} sw_step_kind;

typedef struct sw_step {
  sw_step_kind kind;
  sw_slot slot; /* SW_NO_SLOT when the slice is over */
} sw_step;

typedef enum sw_request {
  SW_REQUEST_NOTHING = 0,
  SW_REQUEST_SLICE = 1,        /* run a slice in a new host task */
  SW_REQUEST_SET_TIMER = 2,    /* replace the host timer with one of sw_core_timer_delay */
  SW_REQUEST_HOLD_TIMER = 3,   /* a task waits for the host timer again */
  SW_REQUEST_RELEASE_TIMER = 4 /* none waits: leave it set, but let the process exit */
} sw_request;

typedef enum sw_timer_state {
  SW_TIMER_UNSET,
  SW_TIMER_HELD,
  SW_TIMER_RELEASED
} sw_timer_state;

typedef struct sw_core {
  /* Settings, which the caller may change at any time. */
  double slice_length;     /* in milliseconds, above 0 */
  bool yield_when_overdue; /* React's scheduler never does */

  sw_queues queues;
  uint32_t next_id;
  sw_slot running;
  double latest_time; /* as last passed in */

  double slice_start;
  bool slice_requested;
  bool in_slice;
  bool paint_requested;
  bool task_continues;

  sw_timer_state timer_state;
  double timer_due;
} sw_core;

/* Prepares a zeroed core. It allocates nothing until the first task. */
void sw_core_init(sw_core *core, sw_allocator allocator);

/* Frees the core's memory and forgets its tasks. */
void sw_core_destroy(sw_core *core);

/* The time from a task's start to its deadline. */
double sw_timeout(sw_priority priority);

/* Queues a task that starts `delay` from now, or now unless `delay` is above 0. An unknown priority
 * counts as Normal. Returns a slot at most one above any returned before, or SW_NO_SLOT when
 * SW_MAX_TASKS are pending or there is no memory. */
sw_slot sw_core_schedule(sw_core *core, sw_priority priority, double now, double delay);

/* Cancels a pending task for good, even the running one. Forget the slot: it will be used again. */
void sw_core_cancel(sw_core *core, sw_slot slot);

/* How many tasks are delayed, ready or running. */
uint32_t sw_core_pending(const sw_core *core);

/* Starts a slice. False, and nothing changes, when the host has re-entered during one. */
bool sw_core_begin_slice(sw_core *core, double now);

/* Decides what comes next. The task handed out before is finished, unless it was put back. */
sw_step sw_core_next(sw_core *core, double now);

/* Returns the running task to the queue with its id and deadline, unless it was cancelled. The
 * slice goes on. */
void sw_core_put_back(sw_core *core);

/* The running task has a continuation: it is put back, and the slice ends at the next step. */
void sw_core_continue(sw_core *core);

/* Ends the slice. A task that is still running has thrown, and is finished. */
void sw_core_end_slice(sw_core *core);

/* Whether the slice's time is used up, or a paint was requested. */
bool sw_core_should_yield(const sw_core *core, double now);

/* Ends the slice before its next task that is not overdue. */
void sw_core_request_paint(sw_core *core);

/* Moves the first delayed task whose start has come to the ready queue, and returns it; or returns
 * SW_NO_SLOT. Within a slice, sw_core_next does this. */
sw_slot sw_core_promote(sw_core *core, double now);

/* Whether a slice is running or on its way. Then there is nothing to request. */
static inline bool sw_core_has_slice(const sw_core *core) {
  return core->in_slice | core->slice_requested;
}

/* What the host must do. The core takes it as done, and does not ask twice. */
sw_request sw_core_request(sw_core *core);

/* The host could not carry out the last request. The next sw_core_request asks again. */
void sw_core_request_failed(sw_core *core);

/* The delay for SW_REQUEST_SET_TIMER: from 0 up to 2^31 - 1, the most that hosts accept. */
double sw_core_timer_delay(const sw_core *core, double now);

/* The host timer has fired. Call sw_core_promote until it finds nothing, then sw_core_request. */
void sw_core_timer_fired(sw_core *core);

#endif
