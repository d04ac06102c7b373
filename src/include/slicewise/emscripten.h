/* The host for programs built by Emscripten: tasks run from the event loop of the page, the worker
 * or Node, after `main` has returned. It needs neither Asyncify nor threads, and keeps the runtime
 * alive only while tasks are pending or waiting.
 *
 * A task that throws is done: its cleanup runs, the error reaches the event loop as an uncaught
 * one, and the other tasks go on. A task that calls `exit` or `abort`, or traps, ends the program:
 * no further task or cleanup runs, and new tasks are refused. Only a job with a stack may sleep, as
 * in emscripten_sleep. In a plain task or a cleanup that throws an error, which also fails a job
 * whose sw_cancel ran that cleanup. */
#ifndef SLICEWISE_EMSCRIPTEN_H
#define SLICEWISE_EMSCRIPTEN_H

#include "allocator.h"
#include "scheduler.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A field left at zero has its default. */
typedef struct sw_emscripten_options {
  sw_allocator allocator; /* realloc and free */
  /* 5, and 1 for jobs while input is recent. sw_emscripten_join keeps to the page's slices. */
  double slice_ms;
  /* While a job, or a task that has paused, is ready, the next slice waits for a frame that the
   * browser would skip. This turns that off. sw_emscripten_join follows the page's `keepFrames`
   * instead. */
  bool ignore_frames;
} sw_emscripten_options;

/* Stores a new scheduler with a queue of its own in `*scheduler`, or null on an error. `options`
 * may be null. */
sw_status sw_emscripten_create(const sw_emscripten_options *options, sw_scheduler **scheduler);

/* The same, but its tasks enter the page's queue, in one deadline order with JavaScript's tasks and
 * React's renders. The page sets `Module.scheduler` to the exports of `slicewise` or of React's
 * `scheduler`, before this call and for good:
 *
 *   import * as scheduler from 'scheduler';
 *   const program = await createProgram({ scheduler });
 */
sw_status sw_emscripten_join(const sw_emscripten_options *options, sw_scheduler **scheduler);

#ifdef __cplusplus
}
#endif

#endif
