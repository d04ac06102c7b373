/* What the core knows of a task, and the order of tasks. */
#ifndef SW_TASK_H
#define SW_TASK_H

#include <slicewise/priority.h>
#include <stdbool.h>
#include <stdint.h>

/* A task's index in the pool. Slots start at 1, so that a zeroed structure is an empty one. */
typedef uint32_t sw_slot;

enum {
  SW_NO_SLOT = 0,
  SW_SLOT_BITS = 26,
  SW_ID_BITS = 30,
  SW_MAX_ID = (1 << SW_ID_BITS) - 1
};

typedef enum sw_task_state {
  SW_TASK_DELAYED,
  SW_TASK_READY,
  SW_TASK_RUNNING,
  SW_TASK_WAITING,
  SW_TASK_CANCELLED
} sw_task_state;

/* A plain task follows React's rules. A job is a task that promises the host its turn: jobs.h has
 * its rules. */
typedef enum sw_task_kind {
  SW_PLAIN_TASK = 0,
  SW_FRESH_JOB = 1,
  SW_PAUSED_JOB = 2, /* it has used up a slice, so it is long */
  SW_NEW_JOB = 3     /* a fresh job that has had no turn */
} sw_task_kind;

/* Sixteen bytes: four tasks to a cache line. */
typedef struct sw_task {
  double sort_index; /* the start time while delayed, then the deadline */
  unsigned kind : 2;
  unsigned id : SW_ID_BITS; /* counts the entries into the queue, to order equal deadlines */
  /* Without this break, compilers read both words as one, which JavaScript has no integer for. */
  unsigned : 0;
  unsigned state : 3;
  unsigned priority : 3;
  unsigned next : SW_SLOT_BITS; /* in a FIFO, or in the pool's free list */
} sw_task;

static inline bool sw_task_is_fresh_job(const sw_task *task) {
  return task->kind == SW_FRESH_JOB || task->kind == SW_NEW_JOB;
}

/* Whether a task can wait for a frame. */
typedef enum sw_patience {
  SW_NEVER_WAITS,  /* an Immediate or UserBlocking plain task */
  SW_MAY_WAIT,     /* any other plain task */
  SW_KEEPS_FRAMES, /* a job */
  SW_PATIENCE_COUNT
} sw_patience;

static inline sw_patience sw_task_patience(const sw_task *task) {
  if (task->kind != SW_PLAIN_TASK) {
    return SW_KEEPS_FRAMES;
  }
  return task->priority > SW_PRIORITY_USER_BLOCKING ? SW_MAY_WAIT : SW_NEVER_WAITS;
}

/* The smaller sort index goes first, then the older id. Ids are compared by their distance, which
 * stays right when the counter wraps. */
static inline bool sw_task_precedes(const sw_task *a, const sw_task *b) {
  if (a->sort_index != b->sort_index) {
    return a->sort_index < b->sort_index;
  }
  return ((uint32_t)(a->id - b->id) & SW_MAX_ID) > SW_MAX_ID / 2;
}

#endif
