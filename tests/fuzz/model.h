/* The scheduler's rules over one plain list, which is searched from end to end for every answer.
 * Ids never wrap, and a cancelled task is gone at once.
 *
 * It states the same rules as the core, in the same order. So it finds faults in the heaps, the
 * FIFOs, the pool and the counters, but not a rule that is wrong in both. The rules themselves are
 * checked against React's scheduler and against real programs, in tests/node. */
#ifndef SW_FUZZ_MODEL_H
#define SW_FUZZ_MODEL_H

#include "scheduler/core.h"

enum {
  MODEL_ROOM = 400 /* the core's pool grows three times on the way here */
};

typedef struct model_task {
  sw_slot slot; /* the core's name for it */
  sw_task_state state;
  sw_task_kind kind;
  int priority;
  uint64_t id;
  double time; /* the start while delayed, then the deadline */
} model_task;

typedef struct model {
  model_task tasks[MODEL_ROOM]; /* in no order */
  uint32_t count;
  uint64_t last_id;

  double slice_length;
  double last_input;
  bool hurries; /* the work that was last asked about is a job's, and input was recent */
  bool yield_when_overdue;
  double slice_start;
  bool in_slice;
  bool in_last_slice;
  double last_slice_end;
  bool paint_requested;
  sw_ending last_ending;

  /* Slices are numbered from 1. */
  uint64_t slice;
  uint64_t slice_of_settling;   /* in which a job last ended */
  uint64_t slices_of_paused[2]; /* the latest two in which a paused job ran, the later one first */

  uint64_t fresh_turns; /* since a job last paused, or a paused one ran */
  double chain_end;     /* a slice after the first of them */
  model_task last_job;  /* as it was when its turn began */
  uint64_t slice_of_last_job;
} model;

/* Each of these does what the core's function of the same name must. */
void model_schedule(model *m, sw_slot slot, sw_task_kind kind, int priority, double now,
                    double delay);
void model_cancel(model *m, model_task *task);
void model_wake(model *m, model_task *task, sw_task_kind kind, double now);
void model_set_priority(model_task *task, int priority);
bool model_may_resume(model *m, double now, int priority, bool another_goes);
sw_task_kind model_kind_to_queue(const model *m, double now);
sw_slot model_promote(model *m, double now);
bool model_begin_slice(model *m, double now);
bool model_begin_last_slice(model *m, double now);
bool model_should_yield(const model *m, double now);
sw_step model_next(model *m, double now);
void model_end_turn(model *m, sw_ending ending, double now);
void model_end_slice(model *m);

/* The task in this state that has the earliest time; null when there is none. */
const model_task *model_first(const model *m, sw_task_state state);

uint32_t model_count(const model *m, sw_task_state state);

#endif
