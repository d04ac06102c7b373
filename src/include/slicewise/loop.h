/* The host for a program that has a loop of its own, such as libuv's or a game's. It needs no
 * POSIX, and never sleeps. The loop calls sw_loop_run whenever sw_loop_timeout says that work is
 * due. */
#ifndef SLICEWISE_LOOP_H
#define SLICEWISE_LOOP_H

#include "allocator.h"
#include "scheduler.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `now` is required. Any other field left at zero has its default. */
typedef struct sw_loop_options {
  /* The time in milliseconds. It is finite, never goes back, and moves while a task runs. */
  double (*now)(void *context);
  /* Called when a task is scheduled, woken or cancelled outside sw_loop_run, so that the loop can
   * ask sw_loop_timeout again. It must call nothing else of this scheduler. */
  void (*on_change)(void *context);
  void *context;          /* for those two */
  sw_allocator allocator; /* realloc and free */
  double slice_ms;        /* 5: how long one task may run before the next gets its turn */
} sw_loop_options;

/* Stores a new scheduler in `*scheduler`, or null on an error. */
sw_status sw_loop_create(const sw_loop_options *options, sw_scheduler **scheduler);

/* Runs tasks until none is ready or `budget_ms` is used up. The last slice is cut to fit, and even
 * an overdue task then waits for the next call. Even a budget of 0 gives a task a turn. A task or a
 * cleanup must return: no exception or longjmp may leave it. */
sw_status sw_loop_run(sw_scheduler *scheduler, double budget_ms);

/* The milliseconds until sw_loop_run has work: 0 if a task is ready, and at most 2^31 - 1. It is -1
 * if no task is ready or delayed, or if another host made `scheduler`. */
double sw_loop_timeout(sw_scheduler *scheduler);

#ifdef __cplusplus
}
#endif

#endif
