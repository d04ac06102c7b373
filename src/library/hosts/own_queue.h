/* The runner's backend for a scheduler with a core of its own. */
#ifndef SW_OWN_QUEUE_H
#define SW_OWN_QUEUE_H

#include "library/runner/turns.h"
#include "scheduler/core.h"

typedef struct sw_own_queue sw_own_queue;

/* What differs from host to host. All but `now` may be null. */
typedef struct sw_host {
  double (*now)(const sw_own_queue *queue);
  void (*changed)(sw_own_queue *queue); /* after a task was scheduled, woken or removed */
  void (*destroy)(sw_own_queue *queue);
  bool (*has_exited)(void);
  bool runs_by_itself; /* from an event loop, rather than when its user says so */
} sw_host;

/* A host's state is a struct that starts with this one. */
struct sw_own_queue {
  sw_scheduler scheduler;
  sw_host host;
  sw_core core;
  sw_index *index_of_slot;
  uint32_t slot_capacity;
  sw_slot highest_slot;
};

/* Allocates `bytes` for a host's state, and prepares the queue at its start. The rest is left for
 * the host to fill. A `slice_length` of 0 is the default. */
sw_status sw_own_queue_create(sw_allocator allocator, size_t bytes, sw_host host,
                              double slice_length, sw_scheduler **scheduler);

/* The scheduler's queue, or null unless it was made by the host whose clock is `now`. */
sw_own_queue *sw_own_queue_of(sw_scheduler *scheduler, double (*now)(const sw_own_queue *queue));

/* Runs one slice that starts `now`, between sw_runner_enter and sw_runner_leave. */
void sw_own_queue_run_slice(sw_own_queue *queue, double now);

/* The host's timer has fired: tasks whose start has come become ready. */
void sw_own_queue_timer_fired(sw_own_queue *queue);

#endif
