/* The runner: what <slicewise/scheduler.h> adds to a queue. It keeps the functions, the cleanups
 * and the handles, and leaves every decision on order and time to its backend.
 *
 * A backend runs tasks like this:
 *
 *   1. sw_runner_enter.
 *   2. sw_runner_run for each task whose turn has come.
 *   3. sw_runner_leave, also when a task threw. */
#ifndef SW_RUNNER_H
#define SW_RUNNER_H

#include <slicewise/allocator.h>
#include <slicewise/scheduler.h>

/* A record's place in the runner's table. Indexes start at 1. */
typedef uint32_t sw_index;

/* The backend's own name for a queued task. */
typedef uint32_t sw_ticket;

enum {
  SW_NO_INDEX = 0
};

typedef struct sw_backend {
  sw_status (*schedule)(sw_scheduler *scheduler, sw_index index, sw_priority priority, double delay,
                        sw_ticket *ticket);
  void (*cancel)(sw_scheduler *scheduler, sw_ticket ticket); /* never of the running task */
  bool (*should_yield)(const sw_scheduler *scheduler);
  void (*destroy)(sw_scheduler *scheduler); /* frees what the backend holds; may be null */
} sw_backend;

typedef struct sw_record {
  sw_task_fn task; /* null while the record is free */
  void *data;
  sw_cleanup_fn cleanup;
  uint32_t generation; /* a handle is the generation and the index */
  union {
    sw_ticket ticket;
    sw_index next_free;
  };
} sw_record;

/* A backend's state is a struct that starts with this one. */
struct sw_scheduler {
  sw_backend backend;
  sw_allocator allocator;

  sw_record *records;
  uint32_t capacity;
  sw_index highest; /* records above it were never used */
  sw_index first_free;

  sw_index running;
  bool running_cancelled;
  bool entered;
  bool destroyed;
};

/* Allocates `bytes` for a backend's state, and prepares the scheduler at its start. The rest is
 * left for the backend to fill. Null when there is no memory. */
sw_scheduler *sw_runner_create(sw_allocator allocator, size_t bytes, sw_backend backend);

/* Returns `array` with room for `index`, and updates `*capacity`. Null, and nothing changes, when
 * there is no memory. */
void *sw_runner_reserve(sw_scheduler *scheduler, void *array, uint32_t *capacity, size_t item_size,
                        uint32_t index);

/* Frees a block from the scheduler's allocator. Null is ignored. */
void sw_runner_free(sw_scheduler *scheduler, void *block);

/* From here to sw_runner_leave the scheduler is not freed. */
void sw_runner_enter(sw_scheduler *scheduler);

/* Runs a task. True if it continues; otherwise its cleanup has run. */
bool sw_runner_run(sw_scheduler *scheduler, sw_index index);

/* Finishes a task that threw, and frees the scheduler if it was destroyed meanwhile. If a cleanup
 * throws in here, call it again. */
void sw_runner_leave(sw_scheduler *scheduler);

#endif
