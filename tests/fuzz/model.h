/* The scheduler's rules over one sorted list, written to be obviously right. It shares no logic
 * with the core: ids never wrap, and a cancelled task is gone at once. */
#ifndef SW_FUZZ_MODEL_H
#define SW_FUZZ_MODEL_H

#include "scheduler/core.h"

enum {
  MODEL_ROOM = 400 /* the core's pool grows four times on the way here */
};

typedef struct model_task {
  sw_slot slot; /* the core's name for it */
  uint64_t id;
  bool delayed;
  double start;
  double deadline;
} model_task;

typedef struct model {
  model_task tasks[MODEL_ROOM]; /* the ready ones by deadline, then the delayed ones by start */
  uint32_t count;
  model_task running; /* with SW_NO_SLOT when there is none */
  uint64_t last_id;

  double slice_length;
  bool yield_when_overdue;
  double slice_start;
  bool in_slice;
  bool paint_requested;
  bool task_continues;
} model;

/* Each of these does what the core's function of the same name must. */
void model_schedule(model *m, sw_slot slot, int priority, double now, double delay);
void model_cancel(model *m, sw_slot slot);
uint32_t model_pending(const model *m);
sw_slot model_promote(model *m, double now);
bool model_begin_slice(model *m, double now);
bool model_should_yield(const model *m, double now);
sw_step model_next(model *m, double now);
void model_put_back(model *m);
void model_end_slice(model *m);

/* The first delayed task, or the first ready one; null when there is none. */
const model_task *model_first(const model *m, bool delayed);

#endif
