/* A host that carries out the core's requests, and checks that they are enough and never too many.
 */
#ifndef SW_FUZZ_HOST_H
#define SW_FUZZ_HOST_H

#include "model.h"

typedef struct host {
  double now;
  double time_last_told; /* to a function of the core that looks at the queues */
  bool slice_posted;
  bool timer_set;
  bool timer_held;
  uint64_t timer_slice; /* the last slice before the timer was set */
  double timer_target;  /* the start of the task that it was set for */
  bool fails_once;      /* to post a slice or set a timer */
} host;

/* Asks the core what it needs, and does that. */
void host_serve(host *h, sw_core *core, const model *m);

#endif
