/* The scheduler's core: every decision, and no action.
 *
 * It is a step machine. The caller passes in the time, in milliseconds, and keeps the callbacks by
 * slot. One slice goes like this:
 *
 *   1. sw_core_begin_slice.
 *   2. sw_core_next, again and again, until its step ends the slice. Run each task it hands out,
 *      and call sw_core_end_turn unless that task is done.
 *   3. sw_core_end_slice, also when a task threw.
 *
 * After a slice, a schedule, a cancel or a host timer, ask sw_core_request what the host must do.
 * So no callback runs above a frame of the core, and an exception never unwinds one.
 *
 * One call of a task is a turn. jobs.h says how the turns of jobs are ordered, and frames.h when a
 * slice waits for a frame. */
#ifndef SW_CORE_H
#define SW_CORE_H

#include "frames.h"
#include "jobs.h"
#include "queues.h"
#include "timeouts.h"

enum {
  SW_DEFAULT_SLICE_MS = 5,
  SW_SLICE_AFTER_INPUT_MS = 1,
  SW_INPUT_IS_RECENT_MS = 1000,
  SW_LAST_SLICE_MS = 50,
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
  SW_STEP_JOB = 4, /* a job has paused or waits, or code that awaits a job comes next */
  /* The slice goes on, and the step names a task: */
  SW_STEP_BECAME_READY = 5, /* its delay is over; nothing to run yet */
  SW_STEP_RUN = 6,
  SW_STEP_RUN_OVERDUE = 7,
  SW_STEP_RUN_JOB = 8
} sw_step_kind;

/* How a turn ends. All but the first also end the slice. A task that pauses or waits is a job from
 * then on. */
typedef enum sw_ending {
  SW_ENDING_DONE = 0,     /* the task is gone */
  SW_ENDING_CONTINUE = 1, /* it keeps its deadline, as in React */
  SW_ENDING_PAUSE = 2,    /* it gets the deadline of a paused job */
  SW_ENDING_WAIT = 3      /* it leaves the queue, and keeps its slot, until sw_core_wake */
} sw_ending;

typedef struct sw_step {
  sw_step_kind kind;
  sw_slot slot; /* SW_NO_SLOT when the slice is over */
} sw_step;

typedef enum sw_request {
  SW_REQUEST_NOTHING = 0,
  SW_REQUEST_SLICE = 1,         /* run a slice in a new host task */
  SW_REQUEST_SET_TIMER = 2,     /* replace the host timer with one of sw_core_timer_delay */
  SW_REQUEST_HOLD_TIMER = 3,    /* a task waits for the host timer again */
  SW_REQUEST_RELEASE_TIMER = 4, /* none waits: leave it set, but let the process exit */
  SW_REQUEST_FRAME = 5          /* call sw_core_frame_came in the next frame, and ask again now */
} sw_request;

typedef enum sw_timer_state {
  SW_TIMER_UNSET,
  SW_TIMER_HELD,
  SW_TIMER_RELEASED
} sw_timer_state;

typedef struct sw_core {
  /* Settings, which the caller may change at any time. */
  double slice_length;        /* in milliseconds, above 0 */
  double slice_after_input;   /* for jobs, by rule 8 of jobs.h */
  bool yield_when_overdue;    /* React's scheduler never does */
  sw_keep_frames keep_frames; /* only for a host that has frames */

  sw_queues queues;
  uint32_t next_id;
  sw_slot running;
  double latest_time; /* as last passed in */

  double input_recent_until;

  double slice_start;
  bool slice_is_short; /* for the work that runs, or ran last */
  bool slice_requested;
  bool in_slice;
  bool in_last_slice; /* which ends at `last_slice_end` */
  double last_slice_end;
  bool paint_requested;
  sw_ending last_ending; /* of this slice's turns */
  sw_job_turns jobs;
  sw_frames frames;

  sw_timer_state timer_state;
  bool slice_since_timer;
  double timer_due;
} sw_core;

/* Prepares a zeroed core. It allocates nothing until the first task. */
void sw_core_init(sw_core *core, sw_allocator allocator);

/* Frees the core's memory and forgets its tasks. */
void sw_core_destroy(sw_core *core);

/* Queues a task that starts `delay` from now, or now unless `delay` is above 0. An unknown priority
 * counts as Normal. Returns a slot at most one above any returned before, or SW_NO_SLOT when the
 * core is full or there is no memory. */
sw_slot sw_core_schedule_as(sw_core *core, sw_task_kind kind, sw_priority priority, double now,
                            double delay);

/* The same, for a plain task. */
static inline sw_slot sw_core_schedule(sw_core *core, sw_priority priority, double now,
                                       double delay) {
  return sw_core_schedule_as(core, SW_PLAIN_TASK, priority, now, delay);
}

/* Cancels a task for good, even a running or waiting one. Forget the slot: it will be used again.
 */
void sw_core_cancel(sw_core *core, sw_slot slot);

/* Queues a waiting job again, as a job of `kind` whose deadline counts from now. Any other task is
 * left as it is. */
void sw_core_wake(sw_core *core, sw_slot slot, sw_task_kind kind, double now);

/* Gives a task one of the five priorities, and the deadline that it would have had with it. The
 * task keeps its place among equals, but a ready one moves to another slot. Returns the task's
 * slot, which is at most one above any returned before; or SW_NO_SLOT, and nothing changes, when
 * there is no memory.
 */
sw_slot sw_core_set_priority(sw_core *core, sw_slot slot, sw_priority priority);

/* Async code runs after the slice that let it go, and may use the rest of that slice's time. This
 * answers code of this priority that asks to go on. `another_goes` says that code which was allowed
 * to, or was given a turn, has yet to run. */
bool sw_core_may_resume(sw_core *core, double now, sw_priority priority, bool another_goes);

/* As which kind of job to queue async code that may not go on: paused if async code has used the
 * slice up, and otherwise fresh. */
sw_task_kind sw_core_kind_to_queue(const sw_core *core, double now);

/* How many tasks are delayed, ready or running. Waiting jobs do not count. */
static inline uint32_t sw_core_pending(const sw_core *core) {
  return sw_queues_live(&core->queues) - core->queues.waiting;
}

/* Whether the core holds SW_MAX_TASKS, with the waiting jobs. */
static inline bool sw_core_is_full(const sw_core *core) {
  return sw_queues_live(&core->queues) == SW_MAX_TASKS;
}

/* Starts a slice. False, and nothing changes, when the host has re-entered during one. */
bool sw_core_begin_slice(sw_core *core, double now);

/* Starts the last slice of a page that goes away, in which only new jobs run: see rule 7 of jobs.h.
 * A slice that was requested stays requested. False as for sw_core_begin_slice. */
bool sw_core_begin_last_slice(sw_core *core, double now);

/* Decides what comes next. The task handed out before is done, unless its turn was ended otherwise.
 */
sw_step sw_core_next(sw_core *core, double now);

/* Ends the running task's turn. If that task was cancelled meanwhile, it stays cancelled. */
void sw_core_end_turn(sw_core *core, sw_ending ending, double now);

/* Ends the running task's turn with SW_ENDING_CONTINUE, which needs no time. */
static inline void sw_core_continue(sw_core *core) {
  sw_core_end_turn(core, SW_ENDING_CONTINUE, 0);
}

/* Ends the slice. A task that is still running has thrown, and is finished. */
void sw_core_end_slice(sw_core *core);

/* How long the slice lasts for the work that runs, or ran last. */
static inline double sw_core_slice_length(const sw_core *core) {
  return core->slice_is_short ? core->slice_after_input : core->slice_length;
}

/* Whether the slice's time is used up, or a paint was requested. */
bool sw_core_should_yield(const sw_core *core, double now);

/* Ends the slice before its next job, or its next plain task that is not overdue. */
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

/* The host could not carry out the last request, or may have lost it. The next sw_core_request asks
 * again. */
void sw_core_request_failed(sw_core *core);

/* The delay for SW_REQUEST_SET_TIMER: from 0 up to 2^31 - 1, the most that hosts accept. */
double sw_core_timer_delay(const sw_core *core, double now);

/* The host timer has fired. Call sw_core_promote until it finds nothing, then sw_core_request. */
void sw_core_timer_fired(sw_core *core);

/* The requested frame has come, and began at `began`. Call sw_core_request next. */
void sw_core_frame_came(sw_core *core, double began, double now);

/* Whether work that keeps frames is ready. */
bool sw_core_keeps_frames(const sw_core *core);

/* Whether a job or such work is ready. Only then does the core need to hear of input. */
static inline bool sw_core_has_long_work(const sw_core *core) {
  return core->queues.ready_count[SW_KEEPS_FRAMES] > 0 || sw_core_keeps_frames(core);
}

/* The user scrolls, or else has pressed a key or a pointer. */
void sw_core_input_came(sw_core *core, bool is_scroll, double now);

#endif
