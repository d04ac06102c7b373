/* The root scheduler as a step machine. It calls nothing: the caller begins a run, which is a
 * task, a pass or a flush. The caller then asks for steps and carries each one out, until
 * SW_WORK_DONE or SW_WORK_CONTINUE. A step's root and node are in `step_root` and `step_node`. */
#ifndef SW_WORK_H
#define SW_WORK_H

#include "state.h"

typedef enum sw_work_step {
  SW_WORK_DONE = 0,
  SW_WORK_CONTINUE = 1, /* done for now: the task returns a continuation */

  /* Follow-ups of a change, which can also arise outside a run. */
  SW_WORK_DECIDE = 2,          /* call sw_schedule_decide for the root */
  SW_WORK_QUEUE_MICROTASK = 3, /* that will begin a pass */
  SW_WORK_DISCARD = 4,         /* forget what the render has produced */

  SW_WORK_START_RENDER = 5, /* forget the same, and apply only the updates made before now */
  SW_WORK_RESUME_RENDER = 6,
  SW_WORK_ASK_YIELD = 7,   /* if the slice is used up, call sw_work_pause */
  SW_WORK_RENDER_NODE = 8, /* render the node, or part of it, and call sw_work_report */
  SW_WORK_COMMIT = 9,      /* apply what the render has produced, and request a paint */

  /* Only when `reports_visits` is set. */
  SW_WORK_DESCENDED = 10,
  SW_WORK_SKIPPED = 11
} sw_work_step;

typedef enum sw_node_outcome {
  SW_NODE_DONE = 0,
  SW_NODE_UNFINISHED = 1, /* it will be asked for again, perhaps in a later slice */
  SW_NODE_SUSPENDED = 2,  /* call sw_roots_ping with the render's lanes when the data comes */
  SW_NODE_LEFT_OUT = 3 /* it has no output, so the render only looks for data, and starts again */
} sw_node_outcome;

/* Each of these three returns false, and begins nothing, while another run is under way. */

/* A root's task has been called. When refused, the task should return a continuation. */
bool sw_work_begin_task(sw_roots *roots, sw_root_id id, bool overdue);

/* The microtask has been called. When refused, the pass should move to an Immediate task. `eager`
 * renders the event's transition at once, as browsers need to restore a scroll position. */
bool sw_work_begin_pass(sw_roots *roots, bool eager);

/* Renders all sync work now. When refused, the run under way does that after its commit. */
bool sw_work_begin_flush(sw_roots *roots);

/* The next step of the run, follow-ups first. */
sw_work_step sw_work_next(sw_roots *roots);

/* The next follow-up, or SW_WORK_DONE. It leaves the run where it is, so a commit may call it. */
sw_work_step sw_work_next_follow_up(sw_roots *roots);

/* The caller could not carry a step out. No work is lost, and the next update asks again. */
void sw_work_step_failed(sw_roots *roots, sw_work_step step);

/* Answers SW_WORK_ASK_YIELD: the slice is over. */
void sw_work_pause(sw_roots *roots);

/* Answers SW_WORK_RENDER_NODE. Nothing may be updated, pinged or freed between the two. */
void sw_work_report(sw_roots *roots, sw_node_outcome outcome);

#endif
