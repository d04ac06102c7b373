/* One call of <slicewise/promise.h>, as promises.c and messages.c share it. */
#ifndef SW_CALL_H
#define SW_CALL_H

#include <slicewise/promise.h>

#include "library/runner/runner.h"

typedef struct sw_open_call {
  sw_call call; /* first, so that the user's pointer is also ours */
  sw_scheduler *scheduler;
  sw_export *of;
  sw_task_fn next_turn;
  sw_answer answer; /* the last that came for sw_await */
  bool answered;
  bool out_of_memory;
  size_t count;
  sw_argument args[]; /* one for each parameter, and then perhaps the call's name */
} sw_open_call;

/* Whether these are the letters of sw_argument. */
bool sw_are_parameters(const char *letters);

/* A value with room for `size` bytes, which JavaScript fills. Its `text` is null when there is no
 * memory, and otherwise the block to free. */
sw_argument sw_allocate_argument(sw_scheduler *scheduler, double number, size_t size);

#endif
