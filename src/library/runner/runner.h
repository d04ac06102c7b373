/* The runner: what <slicewise/scheduler.h> adds to a queue. It keeps the functions, the cleanups
 * and the handles, and leaves every decision on order and time to its backend. This file has the
 * records and their lifetime, and turns.h runs them.
 *
 * A task or a cleanup may call any public function, which can move the table of records. So no
 * pointer to a record is kept across one, and the state is consistent before one is called. */
#ifndef SW_RUNNER_H
#define SW_RUNNER_H

#include <slicewise/allocator.h>
#include <slicewise/scheduler.h>

/* A record's place in the runner's table. Indexes start at 1. */
typedef uint32_t sw_index;

enum {
  SW_NO_INDEX = 0
};

typedef struct sw_job sw_job;
typedef struct sw_export sw_export;

typedef struct sw_record {
  sw_task_fn task; /* null while the record is free */
  void *data;
  sw_cleanup_fn cleanup;
  sw_job *job;         /* null unless the task has a stack of its own */
  uint32_t generation; /* a handle is the generation and the index */
  union {
    uint32_t backend_id; /* the core's slot, or the id of JavaScript's wait */
    sw_index next_free;
  };
  sw_index previous, next; /* for a backend that keeps tasks in a list */
  unsigned priority : 3;   /* in the queue; it follows from the next three */
  unsigned own_priority : 3;
  unsigned lent_priority : 3; /* or 0 */
  bool idle_until_woken : 1;
  bool follows_job_rules : 1; /* it has a stack, or it has paused or waited */
  bool must_return : 1;       /* its stack is in use, so a cancel cannot just drop it */
  bool cancelled : 1;
  bool failed : 1;
  bool waiting : 1;  /* for sw_wake */
  bool woken : 1;    /* during this turn; or, with a stack, since its last wait */
  bool detached : 1; /* see sw_runner_detach */
  bool exported : 1; /* `data` is a call of <slicewise/promise.h> */
} sw_record;

/* A backend finds the task's priority and backend_id in its record. */
typedef struct sw_backend {
  /* Queues a new task, and sets its backend_id. `name` may be null. */
  sw_status (*schedule)(sw_scheduler *scheduler, sw_index index, double delay, const char *name);
  /* Forgets a task that has ended, whether it is queued, waiting or running. */
  void (*remove)(sw_scheduler *scheduler, sw_index index);
  /* Queues a task again whose last turn ended with SW_WAIT, as fresh work or as paused work. */
  void (*wake)(sw_scheduler *scheduler, sw_index index, bool paused);
  /* Moves a task, and sets its priority unless that fails. */
  sw_status (*set_priority)(sw_scheduler *scheduler, sw_index index, sw_priority priority);
  bool (*should_yield)(const sw_scheduler *scheduler);
  /* Runs the ready tasks to their end. Null where tasks run from an event loop. */
  void (*drain)(sw_scheduler *scheduler);
  void (*destroy)(sw_scheduler *scheduler); /* frees what the backend holds; may be null */
} sw_backend;

/* A backend's state is a struct that starts with this one. */
struct sw_scheduler {
  sw_backend backend;
  sw_allocator allocator;

  sw_record *records;
  uint32_t capacity;
  uint32_t live;
  sw_index highest; /* records above it were never used */
  sw_index first_free;

  sw_index running;
  sw_outcome outcome; /* of the task whose cleanup is running */
  uint32_t cleanups;  /* how many are running, one inside another */
  bool refusing;      /* one of them belongs to a task that was refused */
  bool entered;
  bool destroyed;

  sw_failure_fn on_failure;
  void *failure_context;

  /* Set by the first job or export, so that a program without them links none of their code. */
  void (*free_job)(sw_job *job);
  void (*on_job_priority)(sw_job *job);
  void (*reject_call)(void *call, const char *message);
  void (*forget_exports)(sw_scheduler *scheduler);
  sw_export *exports;
};

static inline bool sw_runner_has_event_loop(const sw_scheduler *scheduler) {
  return scheduler->backend.drain == NULL;
}

/* Allocates `bytes` for a backend's state, and prepares the scheduler at its start. The rest is
 * left for the backend to fill. Null when there is no memory. */
sw_scheduler *sw_runner_create(sw_allocator allocator, size_t bytes, sw_backend backend);

/* Returns `array` with room for `index`, and updates `*capacity`. Null, and nothing changes, when
 * there is no memory. */
void *sw_runner_reserve(sw_scheduler *scheduler, void *array, uint32_t *capacity, size_t item_size,
                        uint32_t index);

/* The scheduler's allocator, as the `resize` of an sw_allocator whose context is the scheduler. */
void *sw_runner_resize(void *scheduler, void *block, size_t bytes);

/* A block from the scheduler's allocator, or null. */
void *sw_runner_allocate(sw_scheduler *scheduler, size_t bytes);

/* Frees a block from the scheduler's allocator. Null is ignored. */
void sw_runner_free(sw_scheduler *scheduler, void *block);

/* Names the scheduler whose running job the hook of slicewise_auto_yield may pause, and returns the
 * one before. That is none during a callback such as the allocator, because the user's callback may
 * be hooked while the library's state is half updated. This function does nothing unless
 * stacks/auto_yield.c is linked, whose definition then takes its place. */
sw_scheduler *sw_runner_set_auto_yield(sw_scheduler *scheduler);

/* Makes Emscripten's `malloc` give null, and not abort, when memory runs out. This too does nothing
 * unless emscripten/stacks.c is linked, so that other hosts need none of our JavaScript. */
void sw_runner_let_malloc_fail(bool may_fail);

/* Calls the user's clock. */
double sw_runner_read_clock(double (*now)(void *context), void *context);

/* Checks what every way of scheduling is given. */
sw_status sw_runner_check(const sw_scheduler *scheduler, double delay, sw_priority priority,
                          bool has_function);

/* Queues a task that has passed that check. `handle` may be null. */
sw_status sw_runner_add(sw_scheduler *scheduler, sw_record record, double delay, const char *name,
                        sw_handle *handle);

/* Does what sw_schedule promises when it fails, and returns `status`. */
sw_status sw_runner_refuse(sw_scheduler *scheduler, sw_status status, void *data,
                           sw_cleanup_fn cleanup, sw_handle *handle);

/* The record of a task that has not ended, or SW_NO_INDEX. */
sw_index sw_runner_find(const sw_scheduler *scheduler, sw_handle handle);

/* Frees the record of a task that is not running, then runs its cleanup. */
void sw_runner_finish(sw_scheduler *scheduler, sw_index index);

/* Frees a destroyed scheduler, unless its tasks or cleanups still need it. */
void sw_runner_free_if_destroyed(sw_scheduler *scheduler);

#endif
