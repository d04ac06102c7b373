/* The state of a root scheduler. Callers read it, and change it through roots.h and work.h. */
#ifndef SW_LANES_STATE_H
#define SW_LANES_STATE_H

#include "lane_state.h"
#include "walk.h"

/* 0 is no root. */
typedef uint32_t sw_root_id;

/* When a root decides what task it needs. */
typedef enum sw_timing {
  SW_TIMING_REACT_18 = 18, /* inside each update */
  SW_TIMING_REACT_19 = 19  /* in one microtask for all the updates of an event */
} sw_timing;

/* A root has one slot for one task. React calls these callbackNode and callbackPriority. */
typedef struct sw_task_slot {
  uint32_t task; /* the root's own number for it; 0 when the slot is empty */
  sw_lanes lane;
} sw_task_slot;

typedef struct sw_root {
  sw_node_id top;
  sw_timing timing;
  sw_task_slot slot;
  uint32_t last_task;
  uint32_t nesting; /* how many commits in a row led to its pending Sync work */
  bool listed;
  sw_root_id previous_listed;
  sw_root_id next_listed;
  sw_lane_state lane_state;
} sw_root;

/* The one unfinished render of all roots together. */
typedef struct sw_render {
  sw_root_id root; /* 0 when there is none */
  sw_lanes lanes;  /* as chosen; the walk's lanes include the entangled ones */
  sw_lanes updated;
  sw_lanes pinged;
  bool suspended; /* a node lacked data, so this render will not commit */
  bool partial;   /* a node was left out, with the same result */
  bool sliced;
  sw_walk walk;
} sw_render;

typedef enum sw_phase {
  SW_PHASE_IDLE,       /* no run */
  SW_PHASE_CHOOSE,     /* a task is about to pick its lanes */
  SW_PHASE_PASS,       /* deciding for each listed root */
  SW_PHASE_FLUSH,      /* looking for roots with sync work */
  SW_PHASE_RENDER,     /* between two units of work */
  SW_PHASE_VISIT,      /* the next unit is done without asking to yield */
  SW_PHASE_COMMITTING, /* the caller is applying a commit */
  SW_PHASE_CLOSE,      /* the work is over */
  SW_PHASE_CLOSED      /* and so is a task's last decision */
} sw_phase;

/* One run of the work loop, which is a task, a pass or a flush. Runs never nest. */
typedef struct sw_run {
  sw_phase phase;
  sw_root_id root;     /* a task's root; 0 once freed */
  uint32_t noted_task; /* what was in that root's slot when the task began */
  bool overdue;
  bool ends_event;      /* a pass that decided for a root, and so closes the event's transition */
  bool flushing;        /* the render in progress belongs to the flush of sync work */
  bool flushed_any;     /* in this round of the list */
  sw_lanes eager_lane;  /* a transition that the flush renders as if it were sync work */
  sw_root_id cursor;    /* the last listed root dealt with; 0 before the first */
  sw_root_id committed; /* 0 once freed */
  uint32_t nesting;     /* that of the commit in progress */
} sw_run;

typedef struct sw_roots {
  sw_pool roots;
  sw_pool nodes;
  sw_render render;
  sw_run run;

  /* Roots that may have work, in the order in which they got it. */
  sw_root_id first_listed;
  sw_root_id last_listed;
  bool may_have_sync_work;
  bool pass_queued;

  sw_lanes event_transition;
  sw_lanes last_transition;

  /* Follow-ups that the caller has not taken yet. */
  bool needs_discard;
  bool needs_microtask;
  sw_root_id needs_decision;

  /* What the latest step is about. */
  sw_root_id step_root;
  sw_node_id step_node;
  bool reports_visits; /* set by the caller: make a step of every node that a render passes */
} sw_roots;

static inline sw_root *sw_root_at(const sw_roots *roots, sw_root_id id) {
  return sw_pool_at(&roots->roots, id);
}

#endif
