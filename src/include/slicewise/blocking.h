/* The host for programs without an event loop: native ones on POSIX systems, and WASI. */
#ifndef SLICEWISE_BLOCKING_H
#define SLICEWISE_BLOCKING_H

#include "allocator.h"
#include "scheduler.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A source of time, such as a test's virtual one. `now` is finite and never goes back. `sleep` may
 * return early; it is then called again. */
typedef struct sw_clock {
  double (*now)(void *context);
  void (*sleep)(void *context, double ms);
  void *context;
} sw_clock;

/* A field left at zero has its default. */
typedef struct sw_blocking_options {
  sw_allocator allocator; /* realloc and free */
  double slice_ms;        /* 5 */
  sw_clock clock;         /* the system's monotonic clock */
} sw_blocking_options;

/* Stores a new scheduler in `*scheduler`, or null on an error. `options` may be null. */
sw_status sw_blocking_create(const sw_blocking_options *options, sw_scheduler **scheduler);

/* Runs tasks until none is left but those that wait for sw_wake, and sleeps while all are delayed.
 * More can then be scheduled or woken, and run. A task or a cleanup must return: no exception or
 * longjmp may leave it. <slicewise/scheduler.hpp> catches exceptions for you. */
sw_status sw_blocking_run(sw_scheduler *scheduler);

#ifdef __cplusplus
}
#endif

#endif
