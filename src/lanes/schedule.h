/* The list of roots with work, and the decision to schedule, keep or cancel a root's one task. */
#ifndef SW_SCHEDULE_H
#define SW_SCHEDULE_H

#include "state.h"

typedef enum sw_verdict {
  SW_VERDICT_REST = 0,    /* nothing to render: no task */
  SW_VERDICT_SYNC = 1,    /* the flush will render it: no task */
  SW_VERDICT_KEEP = 2,    /* the task in the slot will do */
  SW_VERDICT_SCHEDULE = 3 /* a new task, at the priority of `lanes` */
} sw_verdict;

typedef struct sw_decision {
  sw_verdict verdict;
  sw_lanes lanes;
  bool cancels; /* first cancel the task that was in the slot */
} sw_decision;

/* A decision as one number, for callers that can take no struct. From the lowest bits up: the
 * verdict, whether it cancels, the priority of a new task, and the root. */
enum {
  SW_DECISION_VERDICT_MASK = 3,
  SW_DECISION_CANCELS = 4,
  SW_DECISION_PRIORITY_SHIFT = 3,
  SW_DECISION_PRIORITY_MASK = 7,
  SW_DECISION_ROOT_SHIFT = 6
};

/* Answers SW_WORK_DECIDE. The caller carries the decision out at once. */
sw_decision sw_schedule_decide(sw_roots *roots, sw_root_id id, double now);

/* Sees to it that a decision is made for the root, when its timing says. */
void sw_schedule_request(sw_roots *roots, sw_root_id id);

/* The lanes that the root would render now. */
sw_lanes sw_schedule_next_lanes(const sw_roots *roots, sw_root_id id);

/* Whether a root renders these lanes in the flush, without a task. */
bool sw_schedule_is_sync(const sw_root *root, sw_lanes lanes);

/* The listed root after `id`, or after 0 the first; 0 at the end. */
sw_root_id sw_schedule_listed_after(const sw_roots *roots, sw_root_id id);

/* Takes a root off the list, if it is on it. */
void sw_schedule_unlist(sw_roots *roots, sw_root_id id);

#endif
